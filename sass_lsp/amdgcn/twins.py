"""A line's twin has the lowest registers of the same kinds. Twenty distinct lines of a listing share one."""

import re
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.amdgcn.registers import Register, spell

_NUMBER = r"(?:0|[1-9]\d?\d?)"
# `a16` is also a modifier.
_REGISTER = re.compile(rf"(?<=[ \t,|(-])(?!a16)([vsa](?:{_NUMBER}|\[{_NUMBER}:{_NUMBER}\]))(?![^ \t,|)])", re.ASCII)
_SCALAR_SPACING = 16  # the widest, so that those of a twin stay apart


class Numbered(NamedTuple):
    register: Register
    mask: int
    lowest: str


@lru_cache(maxsize=8192)
def _numbered(text: str) -> Numbered:
    first, _, last = text[1:].strip("[]").partition(":")
    width = int(last or first) - int(first) + 1
    register = Register(text[0], int(first), width)
    return Numbered(register, register.mask, spell(text[0], 0, width)) if width > 0 else Numbered(register, 0, text)


@lru_cache(maxsize=20_000)
def twin_of(text: str) -> tuple[str, list[Numbered]]:
    """With the line's own registers. Scalars that differ still do, since each takes a place on the constant bus."""
    pieces = _REGISTER.split(text)
    found = list(map(_numbered, pieces[1::2]))
    scalars: list[Numbered] = []
    for place, each in enumerate(found):
        lowest = each.lowest
        if lowest[0] == "s" and each.mask:
            scalars += [] if each in scalars else [each]
            lowest = spell("s", _SCALAR_SPACING * scalars.index(each), each.register.width)
        pieces[2 * place + 1] = lowest
    return "".join(pieces), found


def register_columns(text: str) -> list[int]:
    return [match.start() for match in _REGISTER.finditer(text)]
