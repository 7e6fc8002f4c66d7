"""Turns the syntax tree of one line into a flat row of parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from sass_lsp.core import _parsers
from sass_lsp.core.parsing import SyntaxFault, Word, first_fault, parse, parse_integer, too_long, word_of

LANGUAGE = Language(_parsers.evergreen())
_PARSER = Parser(LANGUAGE)

_ROWS = frozenset({"source_file", "instruction", "literal_line", "ERROR"})
_UNSPOKEN = frozenset({"comment", "encoding"})


class Part(NamedTuple):
    """`kind` is the grammar's name for it; for an operand, the name for its value."""

    kind: str
    text: str  # in upper case, and for an operand without its signs
    word: Word
    signs: frozenset[str] = frozenset()  # of - | + and masked

    @property
    def numbers(self) -> list[int]:
        return [parse_integer(digits) for digits in re.findall(r"\d+", self.text)]

    @property
    def channels(self) -> str:
        """What stands behind the last dot."""
        return self.text.rpartition(".")[2] if "." in self.text.rpartition(")")[2] else ""


class Parsed(NamedTuple):
    """The parts of a line with a fault are those that could still be made out."""

    parts: tuple[Part, ...] = ()
    fault: SyntaxFault | None = None


@lru_cache(maxsize=4096)  # a function whose chip is guessed is read for each family
def parse_line(text: str) -> Parsed:
    if fault := too_long(text):
        return Parsed(fault=fault)
    root = parse(_PARSER, text)
    return Parsed(tuple(_parts(root, text)), first_fault(root, text))


def _parts(row: Node, text: str) -> Iterator[Part]:
    for node in row.children:
        if node.type in _ROWS:
            yield from _parts(node, text)
        elif node.type == "operand":
            value = next((child for child in node.named_children if child.type != "masked"), node)
            signs = frozenset(child.type for child in node.children if child != value)
            yield Part(value.type, word_of(value, text).text.upper(), word_of(node, text), signs)
        elif node.is_named and node.type not in _UNSPOKEN:
            word = word_of(node, text)
            yield Part(node.type, " ".join(word.text.upper().split()), word)
