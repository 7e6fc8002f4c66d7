"""A line's twin has the lowest registers of the same kinds. Twenty distinct lines of a listing share one."""

import re
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.amdgcn.expressions import Bindings
from sass_lsp.amdgcn.operands import Unresolved, register_of
from sass_lsp.amdgcn.registers import Register, spell
from sass_lsp.amdgcn.syntax import Parsed, Term, parse_line
from sass_lsp.core.parsing import MAX_LINE_LENGTH

# `a16` is also a modifier.
_REGISTER = re.compile(r"(?<=[ \t,|(-])(?!a16)([vsa](?:\d{1,3}|\[[^\[\]]{1,200}\]))(?![^ \t,|)])", re.ASCII)
_WIDEST, _SCALAR_SPACING = 32, 16  # so that the scalars of a twin stay apart


class Numbered(NamedTuple):
    register: Register
    mask: int
    lowest: str


class _Spelling(NamedTuple):
    """Of one register."""

    term: Term | None
    symbols: tuple[str, ...] = ()
    numbered: Numbered | None = None  # if it has no symbols


def _numbered(term: Term, symbols: dict[str, int | None]) -> Numbered | None:
    try:
        register = register_of(term, symbols)
    except Unresolved:
        return None
    is_sane = 0 < register.width <= _WIDEST and register.first >= 0
    return Numbered(register, register.mask, spell(register.file, 0, register.width)) if is_sane else None


@lru_cache(maxsize=20_000)
def _spelling(text: str) -> _Spelling:
    parsed = parse_line(f"x {text}")
    if not parsed.halves:
        return _Spelling(None)
    term = parsed.halves[0].terms[0]
    return _Spelling(term, parsed.symbols, _numbered(term, {}))


@lru_cache(maxsize=20_000)
def _bound(text: str, values: tuple[int | None, ...]) -> Numbered | None:
    term, symbols, _ = _spelling(text)
    return term and _numbered(term, dict(zip(symbols, values, strict=True)))


@lru_cache(maxsize=20_000)
def _cut(text: str) -> tuple[list[str], list[_Spelling]]:
    """Every second piece is a register."""
    pieces = _REGISTER.split(text) if len(text) <= MAX_LINE_LENGTH else [text]
    return pieces, list(map(_spelling, pieces[1::2]))


@lru_cache(maxsize=60_000)
def as_instruction(text: str) -> tuple[str, tuple[str, ...]]:
    """The mnemonic and the symbols of a line that holds an instruction and nothing else. Empty for any other."""
    if text[0] in ".#":
        return "", ()
    pieces, spellings = _cut(text)
    parsed = parse_line("v0".join(pieces[::2]))
    symbols = parsed.symbols
    for term, own, _ in spellings:
        symbols += own
        parsed = parsed if term else Parsed()
    return (parsed.head.text, symbols) if parsed.head and parsed.halves and not parsed.labels else ("", ())


def twin_of(text: str, bindings: Bindings) -> tuple[str, list[Numbered]] | None:
    """With the line's own registers. Scalars that differ still do, since each takes a place on the constant bus."""
    pieces, spellings = _cut(text)
    twin, found, scalars = pieces[0], [], []
    for place, (_, symbols, numbered) in enumerate(spellings):
        if symbols:
            numbered = _bound(pieces[2 * place + 1], tuple(map(dict(bindings).get, symbols)))
        if numbered is None:
            return None
        register, _, lowest = numbered
        if lowest[0] == "s":
            scalars += [] if register in scalars else [register]
            lowest = spell("s", _SCALAR_SPACING * scalars.index(register), register.width)
        twin += lowest + pieces[2 * place + 2]
        found.append(numbered)
    return (twin, found) if found else None


def register_columns(text: str) -> list[int]:
    return [match.start() for match in _REGISTER.finditer(text)]
