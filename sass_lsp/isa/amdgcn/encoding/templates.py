"""A line's twin has the lowest registers of the same kinds. Twenty distinct lines of a listing share one."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from sass_lsp.base.parsing import MAX_LINE_LENGTH
from sass_lsp.isa.amdgcn.encoding.operands import Unresolved, register_of
from sass_lsp.isa.amdgcn.encoding.registers import spell
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings
from sass_lsp.isa.amdgcn.syntax.parser import Parsed, Term, parse_line

# `a16` is also a modifier. The search is quicker if the letter comes before the look behind.
_REGISTER = re.compile(r"([vsa](?<=[ \t,|(-].)(?!(?<=a)16)(?:\d{1,3}|\[[^\[\]]{1,200}\]))(?![^ \t,|)])", re.ASCII)
_WIDEST, _SCALAR_SPACING = 32, 16  # so that the scalars of a twin stay apart


@dataclass(slots=True)
class Numbered:
    first: int
    width: int
    mask: int
    lowest: str
    is_scalar: bool


class _Spelling(NamedTuple):
    """Of one register."""

    term: Term | None
    symbols: tuple[str, ...] = ()


def _numbered(term: Term, symbols: dict[str, int | None]) -> Numbered | None:
    try:
        register = register_of(term, symbols)
    except Unresolved:
        return None
    file, first, width, _ = register
    is_sane = 0 < width <= _WIDEST and first >= 0
    return Numbered(first, width, register.mask, spell(file, 0, width), file == "s") if is_sane else None


@lru_cache(maxsize=20_000)
def _spelling(text: str) -> _Spelling:
    parsed = parse_line(f"x {text}")
    return _Spelling(parsed.halves[0].terms[0], parsed.symbols) if parsed.halves else _Spelling(None)


@lru_cache(maxsize=20_000)
def _bound(text: str, *values: int | None) -> Numbered | None:
    """With the values of its symbols in their order. Those that are left out are unknown."""
    term, symbols = _spelling(text)
    return term and _numbered(term, dict(zip_longest(symbols, values)))


def _cut(text: str) -> list[str]:
    """Every second piece is a register."""
    return _REGISTER.split(text) if len(text) <= MAX_LINE_LENGTH else [text]


@lru_cache(maxsize=60_000)
def as_instruction(text: str) -> tuple[str, tuple[str, ...]]:
    """The mnemonic and the symbols of a line that holds an instruction and nothing else. Empty for any other."""
    if text[0] in ".#":
        return "", ()
    pieces = _cut(text)
    parsed = parse_line("v0".join(pieces[::2]))
    symbols = parsed.symbols
    for term, own in map(_spelling, pieces[1::2]):
        symbols += own
        parsed = parsed if term else Parsed()
    return (parsed.head.text, symbols) if parsed.head and parsed.halves and not parsed.labels else ("", ())


def twin_of(text: str, bindings: Bindings) -> tuple[str, list[Numbered]] | None:
    """With the line's own registers. Scalars that differ still do, since each takes a place on the constant bus."""
    pieces, found, scalars = _cut(text), [], []
    value_of = dict(bindings).get if bindings else None
    for place in range(1, len(pieces), 2):
        spelt = pieces[place]
        numbered = _bound(spelt, *map(value_of, _spelling(spelt).symbols)) if value_of else _bound(spelt)
        if numbered is None:
            return None
        found.append(numbered)
        pieces[place] = numbered.lowest
        if numbered.is_scalar:
            if numbered.mask not in scalars:
                scalars.append(numbered.mask)
            if rank := scalars.index(numbered.mask):
                pieces[place] = spell("s", _SCALAR_SPACING * rank, numbered.width)
    return ("".join(pieces), found) if found else None


def register_columns(text: str) -> list[int]:
    return [match.start() for match in _REGISTER.finditer(text)]
