"""Lifts the registers and the larger numbers out of a line, so that what is left is parsed once for many lines."""

import re
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import spend_once
from sass_lsp.base.parsing import MAX_LINE_LENGTH, cost_of
from sass_lsp.isa.amdgcn.syntax.parser import Parsed, Term, parse_line

# `a16` is also a modifier. The search is quicker if a piece's first character comes before the look behind.
_REGISTER = r"[vsa](?<=[ \t,|(-].)(?!(?<=a)16)(?:\d{1,3}|\[[^\[\]]{1,200}\])"
_HEX = r"0(?<=[ \t,].)x[0-9a-fA-F]{2,8}"
_OFFSET = r"o(?<=[ \t].)ffset[01]?:(?:0x[0-9a-fA-F]{1,8}|-?[1-9]\d{0,8})"
_LIFTED = re.compile(rf"({_REGISTER}|{_HEX}|{_OFFSET})(?![^ \t,|)])", re.ASCII)


class Spelling(NamedTuple):
    """Of one register."""

    term: Term | None
    symbols: tuple[str, ...] = ()


def cut(text: str) -> list[str]:
    """Every second piece is a register, a number in hex, or an offset with its name."""
    return _LIFTED.split(text) if len(text) <= MAX_LINE_LENGTH else [text]


@lru_cache(maxsize=20_000)
def spelling_of(text: str) -> Spelling:
    parsed = parse_line(f"x {text}")
    return Spelling(parsed.halves[0].terms[0], parsed.symbols) if parsed.halves else Spelling(None)


def as_instruction(text: str) -> tuple[str, tuple[str, ...]]:
    """The mnemonic and the symbols of a line that holds an instruction and nothing else. Empty for any other."""
    if text[0] in ".#":
        return "", ()
    pieces = cut(text)
    skeleton = "v0".join(pieces[::2])
    parsed = parse_line(skeleton)
    spend_once(skeleton, cost_of(skeleton, bool(parsed.fault)))
    symbols = parsed.symbols
    for piece in pieces[1::2]:
        if piece[-1] == "]":
            spend_once(piece, cost_of(piece, has_fault=False))
            term, own = spelling_of(piece)
            symbols, parsed = symbols + own, parsed if term else Parsed()
    return (parsed.head.text, symbols) if parsed.head and parsed.halves and not parsed.labels else ("", ())
