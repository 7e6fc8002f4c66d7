"""One instruction or machine word, seen alone."""

import re
from dataclasses import replace

from sass_lsp.amdgcn import cards, printer
from sass_lsp.amdgcn.chips import FAMILIES, Chip, generation
from sass_lsp.amdgcn.encoder import forms_for
from sass_lsp.amdgcn.expansion import Expander
from sass_lsp.amdgcn.program import Program
from sass_lsp.amdgcn.rules import LINE_RULES, syntax_error, unchecked, unknown_mnemonic
from sass_lsp.amdgcn.table import load_table
from sass_lsp.amdgcn.texts import Written
from sass_lsp.core.findings import Finding, Severity, Span
from sass_lsp.core.language import Environment, Explanation
from sass_lsp.core.wording import shortened

_WORD = re.compile(r"\s*0[xX]([0-9a-fA-F][0-9a-fA-F_]*)\s*")


def explain(text: str, chip: Chip) -> Explanation:
    assert chip.family
    whole, table = Span(0, 0, len(text)), load_table(chip.family)
    if match := _WORD.fullmatch(text):
        decoded = printer.decode(table, int(match[1].replace("_", ""), 16))
        if decoded is None:
            message = f"This word is no instruction of {chip.name}. Its first byte in memory is its lowest."
            return Explanation([Finding(unknown_mnemonic.check.code, Severity.ERROR, whole, message)])
        return explain(decoded, chip).of_word(whole)
    expansion = Expander(Written([text], 0), {}, None, Environment()).expand()
    expansion.functions.add("")  # so that no unknown name is taken for a macro of some other file
    # RDNA is in wave32 unless it is told otherwise, as for llvm-mc.
    program = Program(expansion, [text], 0, chip, 64 if generation(chip.name) == 9 else 32)
    findings = [finding for rule in LINE_RULES for finding in rule.findings(program)]
    if not any(line.code for line in program.lines):
        return Explanation(
            [Finding(syntax_error.check.code, Severity.ERROR, whole, "There is no instruction or word here.")]
        )
    line = program.lines[0]
    meaning, encoding = line.meaning, line.meaning.encoding
    if chip.assumed and not meaning.form and (other := _chip_for(text, chip)):
        return other
    if word := meaning.unresolved:
        message = f"The value of {shortened(word.text)} is not known, so this is not checked."
        findings.append(Finding(unchecked.check.code, unchecked.check.severity, line.span(word), message))
    if not meaning.parsed.halves:
        return Explanation(findings)
    explanation = Explanation(findings, cards.instruction_card(meaning, chip, line.span()), " ".join(line.code.split()))
    if not meaning.parsed.halves[0].terms and not meaning.form and forms_for(table, line.code):
        return replace(explanation, card=None, overview=[cards.mnemonic_card(table, whole, line.code)])
    if encoding is None or not meaning.form:
        return explanation
    return replace(
        explanation,
        text=cards.canonical_text(encoding) or explanation.text,
        key=cards.key_of(encoding),
        word=cards.spell_word(encoding),
        reads=meaning.names(writes=False),
        writes=meaning.names(writes=True),
        fields=cards.field_values(encoding),
    )


def _chip_for(text: str, refusing: Chip) -> Explanation | None:
    """With no chip named, the first that takes the line."""
    others = ((family, explain(text, Chip(family))) for family in FAMILIES if family != refusing.name)
    family = next((family for family, other in others if other.key), None)
    return explain(text, Chip(family, assumed=True)) if family else None
