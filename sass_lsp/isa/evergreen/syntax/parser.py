"""Turns the syntax tree of one line into a flat row of parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from sass_lsp.base import _parsers
from sass_lsp.base.parsing import SyntaxFault, Token, first_fault, parse, parse_integer, shape_of, too_long

LANGUAGE = Language(_parsers.evergreen())
_PARSER = Parser(LANGUAGE)

_ROWS = frozenset({"source_file", "instruction", "literal_line", "ERROR"})
_DIGITS = re.compile(r"\d+")
_UNSPOKEN = frozenset({"comment", "encoding"})


class Part:
    """`kind` is the grammar's name for it; for an operand, the name for its value. Lines share equal parts."""

    __slots__ = ("channels", "kind", "numbers", "signs", "text", "token")

    def __init__(self, kind: str, text: str, token: Token, signs: frozenset[str]) -> None:
        self.kind, self.token = kind, token
        self.text = text  # in upper case, and for an operand without its signs
        self.signs = signs  # of - | + and masked
        self.numbers = [parse_integer(digits) for digits in _DIGITS.findall(text)]
        self.channels = text.rpartition(".")[2] if "." in text.rpartition(")")[2] else ""  # behind the last dot


@dataclass(slots=True, eq=False)
class _Place:
    """Where a part stands in the lines of one shape."""

    kind: str
    start: int
    end: int
    value: tuple[int, int] | None = None  # of an operand, counted from its start
    signs: frozenset[str] = frozenset()


_place = lru_cache(maxsize=8192)(_Place)  # shapes share their places, and so their parts


class Parsed(NamedTuple):
    """The parts of a line with a fault are those that could still be made out."""

    parts: tuple[Part, ...] = ()
    fault: SyntaxFault | None = None


@lru_cache(maxsize=8192)  # a function whose chip is guessed is read for each family
def parse_line(text: str) -> Parsed:
    if refusal := too_long(text):
        return Parsed(fault=refusal)
    places, fault = _places_in(_shape(text))
    parts = [_part(place, text[place.start : place.end]) for place in places]
    if fault:
        _, start, end = fault.token
        fault = SyntaxFault(Token(text[start:end], start, end), text)
    return Parsed(tuple(parts), fault)


def _shape(text: str) -> str:
    """The grammar does not tell channels apart either, but for the index in `T(0 + AR.x)`."""
    shape = shape_of(text)
    return shape if "AR." in shape.upper() else shape.replace(".Y", ".X").replace(".Z", ".X").replace(".W", ".X")


@lru_cache(maxsize=8192)
def _places_in(shape: str) -> tuple[tuple[_Place, ...], SyntaxFault | None]:
    root = parse(_PARSER, shape)
    return tuple(_places(root)), first_fault(root, shape)


def _places(row: Node) -> Iterator[_Place]:
    for node in row.children:
        kind, (start, end) = node.type, node.byte_range
        if kind in _ROWS:
            yield from _places(node)
        elif kind == "operand":
            value = next((child for child in node.named_children if child.type != "masked"), node)
            signs = frozenset(child.type for child in node.children if child != value)
            yield _place(value.type, start, end, (value.start_byte - start, value.end_byte - start), signs)
        elif node.is_named and kind not in _UNSPOKEN:
            yield _place(kind, start, end)


@lru_cache(maxsize=30_000)
def _part(place: _Place, written: str) -> Part:
    text = written[slice(*place.value)] if place.value else " ".join(written.split())
    return Part(place.kind, text.upper(), Token(written, place.start, place.end), place.signs)
