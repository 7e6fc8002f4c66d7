"""Lifts the registers in brackets out of a line, so that what is left is parsed once for many lines."""

import re
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import spend_once
from sass_lsp.base.parsing import MAX_LINE_LENGTH, cost_of
from sass_lsp.isa.amdgcn.syntax._scanner import lift
from sass_lsp.isa.amdgcn.syntax.parser import Parsed, Term, parse_line

# The search is quicker if a piece's first character comes before the look behind.
_BRACKETED = re.compile(r"([vsa](?<=[ \t,|(-].)\[[^\[\]]{1,200}\])(?![^ \t,|)])", re.ASCII)


_PLACE = re.compile("\1...")


class Spelling(NamedTuple):
    """Of one register."""

    term: Term | None
    symbols: tuple[str, ...] = ()


def cut(text: str) -> list[str]:
    """Every second piece is a register in brackets."""
    return _BRACKETED.split(text) if len(text) <= MAX_LINE_LENGTH else [text]


@lru_cache(maxsize=20_000)
def spelling_of(text: str) -> Spelling:
    parsed = parse_line(f"x {text}")
    return Spelling(parsed.halves[0].terms[0], parsed.symbols) if parsed.halves else Spelling(None)


def as_instruction(text: str) -> tuple[str, tuple[str, ...]]:
    """The mnemonic and the symbols of a line that holds an instruction and nothing else. Empty for any other."""
    if text[0] in ".#":
        return "", ()
    name, symbols, costs = _as_instruction(text)
    for cost in costs:
        spend_once(*cost)
    return name, symbols


@lru_cache(maxsize=50_000)
def _as_instruction(text: str) -> tuple[str, tuple[str, ...], list[tuple[str, int]]]:
    pieces = cut(text)
    plain = "v0".join(pieces[::2])
    skeleton = _PLACE.sub("v0", lift(plain)[0]) or plain
    parsed = parse_line(skeleton)
    symbols, costs = parsed.symbols, [(skeleton, cost_of(skeleton, bool(parsed.fault)))]
    for piece in pieces[1::2]:
        costs.append((piece, cost_of(piece, has_fault=False)))
        term, own = spelling_of(piece)
        symbols, parsed = symbols + own, parsed if term else Parsed()
    return (
        (parsed.head.text, symbols, costs) if parsed.head and parsed.halves and not parsed.labels else ("", (), costs)
    )
