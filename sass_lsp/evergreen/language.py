"""Evergreen behind the Language protocol. The rest is imported on first use, which spares the other ISAs its cost."""

import re
from collections.abc import Sequence
from typing import Any

from sass_lsp.core.language import Explanation, Setup, Source
from sass_lsp.core.rules import Rule
from sass_lsp.evergreen.chips import FAMILY_OF_CHIP, Family

# Each starts with a fixed text, which is searched for twenty times as fast. Every amdgcn file is searched to its end.
_SIGNS = (
    r"clause starting at \d",
    r"CF_END(?<!\wCF_END)\b",
    r"KC0\[(?<!\wKC0\[)",
    r"T(?<!\wT)\d+\.[XYZW]+,",
    r"PV(?<!\wPV)\.[XYZW]+,",
    r"-m(?:triple|arch)[= ]r600",
    r'target triple = "r600',
)
_INSTRUCTION = re.compile(r"\bT\d+\.[XYZW]|\bP[VS]\b|@\d|clause starting|\d\([-\d]|CF_END|PAD")


class Evergreen:
    id = "evergreen"
    title = "AMD R600 to Cayman"
    extensions: tuple[str, ...] = (".s", ".ll")
    chips: tuple[str, ...] = tuple(FAMILY_OF_CHIP)

    @property
    def rules(self) -> Sequence[Rule[Any]]:
        from sass_lsp.evergreen.rules import RULES

        return RULES

    def recognises(self, text: str) -> bool:
        return any(re.search(sign, text) for sign in _SIGNS)

    def resembles_instruction(self, line: str) -> bool:
        return _INSTRUCTION.search(line) is not None

    def open(self, lines: list[str], setup: Setup) -> Source:
        from sass_lsp.evergreen.source import EvergreenSource

        return EvergreenSource(lines, setup)

    def explain(self, text: str, chip: str | None) -> Explanation:
        from sass_lsp.evergreen.explain import explain

        return explain(text, FAMILY_OF_CHIP[chip] if chip else Family.EVERGREEN)
