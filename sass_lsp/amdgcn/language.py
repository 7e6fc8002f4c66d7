"""amdgcn behind the Language protocol. The rest is imported on first use, which spares the other ISAs its cost."""

import re
from collections.abc import Sequence
from typing import Any

from sass_lsp.amdgcn.chips import ASSUMED_CHIP, FAMILY_OF_CHIP, Chip
from sass_lsp.core.language import Explanation, Setup, Source
from sass_lsp.core.rules import Rule

_PREFIX = r"(?:[sv]|ds|flat|global|scratch|t?buffer|image)_\w+"
_SIGNS = re.compile(
    rf"(?:^|\r)[ \t\ufeff]*(?:\.amd(?:gcn_target|hsa_kernel)\b|s_(?:waitcnt|endpgm|nop|barrier|wait_\w+)\b"
    rf"|(?i:{_PREFIX})[ \t]+(?:[vsa][\d\[]|vcc|exec|m0))|elf64-amdgpu",
    re.MULTILINE,
)
_INSTRUCTION = re.compile(rf"\s*{_PREFIX}|.*\b[vs]\[|\s*[\w.]+\s*=")


class Amdgcn:
    id = "amdgcn"
    title = "AMD amdgcn"
    extensions: tuple[str, ...] = (".s", ".amdgcn")
    chips: tuple[str, ...] = tuple(FAMILY_OF_CHIP)

    @property
    def rules(self) -> Sequence[Rule[Any]]:
        from sass_lsp.amdgcn.rules import RULES

        return RULES

    def recognises(self, text: str) -> bool:
        return _SIGNS.search(text) is not None

    def resembles_instruction(self, line: str) -> bool:
        return _INSTRUCTION.match(line) is not None

    def open(self, lines: list[str], setup: Setup) -> Source:
        from sass_lsp.amdgcn.source import AmdgcnSource

        return AmdgcnSource(lines, setup)

    def explain(self, text: str, chip: str | None) -> Explanation:
        from sass_lsp.amdgcn.explain import explain

        return explain(text, Chip(chip or ASSUMED_CHIP, chip is None))
