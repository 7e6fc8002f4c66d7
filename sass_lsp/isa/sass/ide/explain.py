"""One instruction or machine word, seen alone."""

import re
from dataclasses import replace

from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.locations import Span
from sass_lsp.isa.frontend import Explanation
from sass_lsp.isa.sass.chips import FAMILIES, Chip, describe_families
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.control.legality import control_conflict
from sass_lsp.isa.sass.encoding.decoded import names_of, with_bits_of
from sass_lsp.isa.sass.encoding.form import OPCODE, WORD_BYTES
from sass_lsp.isa.sass.encoding.table import load_table
from sass_lsp.isa.sass.function import SassFunction, Setting
from sass_lsp.isa.sass.ide.hover_content import Described
from sass_lsp.isa.sass.ide.overview import overview
from sass_lsp.isa.sass.lower import from_instructions, lower
from sass_lsp.isa.sass.reader import Reader
from sass_lsp.isa.sass.rules import (
    LINE_RULES,
    illegal_operands,
    out_of_range,
    syntax_error,
    unchecked,
    unknown_mnemonic,
)

_WORD = re.compile(r"\s*0[xX]([0-9a-fA-F][0-9a-fA-F_]*)\s*")


def explain(text: str, chip: Chip) -> Explanation:
    whole = Span(0, 0, len(text))
    if chip.table is None:
        return Explanation([Finding(unchecked.check.code, Severity.WARNING, whole, unchecked.chip_note(chip))])
    match = _WORD.fullmatch(text)
    if match is None:
        explanation = _explain_function(lower([text], 0, Setting(chip, is_alone=True)), whole, None)
        return replace(explanation, overview=overview(text.strip().upper(), chip, whole))
    word = int(match[1].replace("_", ""), 16)
    if word >> 8 * WORD_BYTES:
        return Explanation([Finding(out_of_range.check.code, Severity.ERROR, whole, "A word has 128 bits at most.")])
    disassembly = chip.table.decode(word)
    if disassembly is None:
        return Explanation([_undecodable(word, chip, whole)])
    (line,) = Reader(chip.table).read([disassembly.text], 0)
    line.control, line.decoded = Control.of(word), with_bits_of(line.decoded, word, chip.table)
    function = from_instructions([line], Setting(chip, is_alone=True))
    return _explain_function(function, whole, word).of_word(whole)


def _undecodable(word: int, chip: Chip, span: Span) -> Finding:
    assert chip.table
    if forms := chip.table.forms_of_opcode(word):
        message = f"This word has the opcode of {forms[0].mnemonic}, and a reserved value in another field."
        return Finding(illegal_operands.check.code, Severity.ERROR, span, message)
    message = f"{chip.name} has no instruction with the opcode {OPCODE.read(word):#x}."
    if families := [family for family in FAMILIES if load_table(family).decode(word)]:
        message += f" This word needs {describe_families(families, 'or')}."
    return Finding(unknown_mnemonic.check.code, Severity.ERROR, span, message)


def _explain_function(function: SassFunction, whole: Span, given_word: int | None) -> Explanation:
    findings = [finding for rule in LINE_RULES for finding in rule.findings(function)]
    if not function.instructions:
        message = "There is no instruction or word here."
        return Explanation([Finding(syntax_error.check.code, Severity.ERROR, whole, message)])
    line = function.instructions[0]
    if line.statement is None:
        return Explanation(findings)
    described = Described(function, 0, given_word)
    form, word = described.form, described.word
    assert function.table
    refused = form and word is not None and line.control and control_conflict(form, word, line.control)
    if given_word is None and (refused or (line.spelt and line.spelt.fault)):
        word = None
    disassembly = function.table.decode(described.word, described.address) if described.word is not None else None
    text = disassembly.text if disassembly else line.statement.plain_text()
    return Explanation(
        findings,
        described.content(line.span(line.statement.mnemonic)),
        None if given_word is not None and refused else text,  # nvdisasm prints nothing for such a word either
        described.key,
        None if word is None else f"{word:#034x}",
        names_of(line.decoded.reads),
        names_of(line.decoded.writes),
        described.fields,
    )
