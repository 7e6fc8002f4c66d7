"""One line or machine word, seen alone."""

import re
from dataclasses import replace

from sass_lsp.core.findings import Finding, Severity, Span
from sass_lsp.core.language import Explanation
from sass_lsp.evergreen.cards import Place, field_values, line_card, spell_word
from sass_lsp.evergreen.chips import Family
from sass_lsp.evergreen.codec import Meaning, decode
from sass_lsp.evergreen.instruction import Kind
from sass_lsp.evergreen.listing import Runs, read_line
from sass_lsp.evergreen.program import Line
from sass_lsp.evergreen.rules import LINE_RULES, syntax_error, unknown_mnemonic

_KINDS = {"alu": Kind.ALU, "cf": Kind.CONTROL, "fetch": Kind.FETCH, "literal": Kind.LITERALS}
_WORD = re.compile(rf"\s*(?:({'|'.join(_KINDS)})\s+)?0x([0-9a-f][0-9a-f_]*)\s*", re.IGNORECASE)
_DIGITS_OF_64_BITS = 16


def explain(text: str, family: Family) -> Explanation:
    whole = Span(0, 0, len(text))
    match = _WORD.fullmatch(text)
    if match is None:
        return _explain_line(read_line(0, text, 0, family), family, whole)
    digits = match[2].replace("_", "")
    word = int(digits, 16)
    # Nothing in a word tells its class, but for a fetch's length.
    guesses = [Kind.FETCH] if len(digits) > _DIGITS_OF_64_BITS else [Kind.ALU, Kind.CONTROL]
    for kind in [_KINDS[match[1].lower()]] if match[1] else guesses:
        decoded = None if word >> (96 if kind is Kind.FETCH else 64) else decode(word, kind, family)
        if decoded:
            line = read_line(0, decoded, 0, family)
            if line.meaning.instruction:
                # A copy, since the fields that the text leaves out come from the word.
                instruction = replace(line.instruction, hidden=frozenset(line.instruction.layout))
                line = replace(line, meaning=Meaning(line.meaning.parsed, instruction), dumped=word)
            return _explain_line(line, family, whole).of_word(whole)
    message = f"This word is no instruction of the {family.value} family."
    return Explanation([Finding(unknown_mnemonic.check.code, Severity.ERROR, whole, message)])


def _explain_line(line: Line, family: Family, whole: Span) -> Explanation:
    runs = Runs(family, at_group=True)
    runs.add(line)
    runs.end()
    program = runs.program
    findings = [finding for rule in LINE_RULES for finding in rule.findings(program)]
    instruction = line.meaning.instruction
    if instruction is None:
        nothing = Finding(syntax_error.check.code, Severity.ERROR, whole, "There is no instruction or word here.")
        return Explanation(findings or [nothing], text=" ".join(line.text.split()) if line.meaning.unknown else None)
    # A hidden mask or symbol would come back as its default, so such a line stays as it is written.
    is_exact = line.word is not None and (line.dumped is not None or not instruction.hidden)
    decoded = (
        decode(line.word or 0, instruction.kind, family) if is_exact and instruction.name != "LDS_WRXCHG" else None
    )
    has_symbol = instruction.kind is Kind.LITERALS and instruction.hidden and line.dumped is None
    return Explanation(
        findings,
        line_card(Place(program, line), line.span()),
        decoded or " ".join(line.text.split()),
        instruction.name if instruction.kind is not Kind.LITERALS else None,
        None if has_symbol else spell_word(line),
        list(dict.fromkeys(instruction.reads)),
        list(dict.fromkeys(instruction.writes)),
        field_values(line),
    )
