"""Evergreen as a `Language`."""

from collections.abc import Sequence
from typing import Any

from sass_lsp.base.rules import Rule
from sass_lsp.isa.evergreen.chips import FAMILY_OF_CHIP, Family
from sass_lsp.isa.frontend import Explanation, Frontend, Language, Setup

# Every `.s` file in a folder is searched to its end for these, so each starts with a fixed text.
_SIGNS = (
    r"clause starting at \d",
    r"CF_END(?<!\wCF_END)\b",
    r"KC0\[(?<!\wKC0\[)",
    r"T(?<!\wT)\d+\.[XYZW]+,",
    r"PV(?<!\wPV)\.[XYZW]+,",
    r"-m(?:triple|arch)[= ]r600",
    r'target triple = "r600',
)
_INSTRUCTION = r"\bT\d+\.[XYZW]|\bP[VS]\b|@\d|clause starting|\d\([-\d]|CF_END|PAD"
_OWN_LINE = r"^[ \t]*(?:(?:ALU|Fetch) clause starting at \d|[A-Z]\w+[ \t*]+T\d+\.[XYZW]+,)"


class Evergreen(Language):
    id = "evergreen"
    title = "AMD R600 to Cayman"
    extensions = (".s", ".ll")
    chips = tuple(FAMILY_OF_CHIP)
    _signs, _instruction, _own_line = _SIGNS, _INSTRUCTION, _OWN_LINE

    @property
    def rules(self) -> Sequence[Rule[Any]]:
        from sass_lsp.isa.evergreen.rules import RULES

        return RULES

    def open(self, lines: Sequence[str], setup: Setup) -> Frontend:
        from sass_lsp.isa.evergreen.frontend import EvergreenFrontend

        return EvergreenFrontend(lines, setup)

    def explain(self, text: str, chip: str | None) -> Explanation:
        from sass_lsp.isa.evergreen.ide.explain import explain

        return explain(text, FAMILY_OF_CHIP[chip] if chip else Family.EVERGREEN)
