"""Directives are passed over, since each assembler has its own. These are the ones for which that would hide code."""

from difflib import get_close_matches
from functools import lru_cache

from sass_lsp.isa.sass.encoding.table import Table

_BRING_CODE = (".include", ".incbin", ".inst", ".macro", ".rept", ".irp", ".if", ".ifdef", ".ifndef")
DATA_DIRECTIVES = (".byte", ".short", ".word", ".dword", ".long", ".quad", ".octa")

_SHAPE_THE_FILE = (".section", ".target", ".headerflags", ".entry", ".sectioninfo")
_ALIKE_AND_RIGHT = (".sectionflags", ".sectionentsize")
_LEAST_LIKENESS = 0.82


def meant_by(name: str) -> str | None:
    """The directive that a mistyped one stands for, if missing that changes how the file is read."""
    if name in _SHAPE_THE_FILE or name in _ALIKE_AND_RIGHT or name.startswith(".__"):
        return None
    return next(iter(get_close_matches(name.lower()[:40], _SHAPE_THE_FILE, 1, _LEAST_LIKENESS)), None)


@lru_cache(maxsize=1024)
def may_hide_code(name: str, table: Table | None) -> bool:
    is_instruction = name.isupper() and table is not None and name[1:] in table.mnemonics
    return is_instruction or name.lower() in _BRING_CODE or meant_by(name) is not None
