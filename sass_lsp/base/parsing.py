"""Parsing one line with a tree-sitter grammar, and saying what is wrong with it."""

import re
import threading
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node, Parser

from sass_lsp.base.wording import shortened

# Error recovery and int() are not linear.
MAX_LINE_LENGTH = 20_000
_MAX_DIGITS = 400

_PARSING = threading.Lock()  # the server checks in one thread and answers in another, and a parser has state
_ODD_CHARACTER = re.compile(r"[^ -~\t\f\v\u00a0\ufeff]")
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class Token(NamedTuple):
    """A piece of a line and its columns."""

    text: str
    start: int
    end: int


class SyntaxFault(NamedTuple):
    """Where a line stops making sense. The word is empty where the parser had to supply a token."""

    token: Token
    line: str
    limit: str = ""  # if the line is only past one

    def described(self, comment: str, pairs: Sequence[tuple[str, str]]) -> tuple[Token, str]:
        """What to underline, and the likeliest cause."""
        if self.limit:
            return self.token, f"This line is not read: {self.limit}."
        code = self.line.partition(comment)[0]
        if odd := _ODD_CHARACTER.search(code):
            return Token(odd[0], *odd.span()), f"The character U+{ord(odd[0]):04X} cannot stand outside a comment."
        for opening, closing in pairs:
            if code.count(opening) > code.count(closing):
                start = code.rfind(opening)
                return Token(opening, start, start + len(opening)), f"This {opening} is not closed."
        if not self.token.text.strip():
            # The parser wanted something here. Underline what stands before, as there is nothing else to see.
            end = max(1, len(self.line[: self.token.start].rstrip()))
            return Token("", end - 1, end), "Something is missing after this."
        return self.token, f"Unexpected {shortened(self.token.text)!r}."


def parse(parser: Parser, line: str) -> Node:
    """One byte a character, so that offsets are columns. Only comments and strings may hold the replaced ones."""
    data = line.replace("\u00a0", " ").replace("\ufeff", " ").encode("ascii", "replace").replace(b"\0", b"?")
    with _PARSING:
        return parser.parse(data).root_node


def cost_of(line: str, has_fault: bool) -> int:
    """In units of work, for parsing a line and matching it to a form."""
    return 60 + min(len(line), MAX_LINE_LENGTH) * (8 if has_fault else 3)


def shape_of(line: str) -> str:
    """The line with every digit a 0. Where a grammar does not tell digits apart, the two have the same tree."""
    return line.encode().translate(_DIGITS_AS_ZEROS).decode() if line.isascii() else line


def token_of(node: Node, line: str) -> Token:
    start, end = node.byte_range
    return Token(line[start:end], start, end)


def first_fault(node: Node, line: str) -> SyntaxFault | None:
    if not node.has_error:
        return None
    while not node.is_error and (damaged := next((child for child in node.children if child.has_error), None)):
        node = damaged
    return SyntaxFault(token_of(node, line), line)


def too_long(line: str) -> SyntaxFault | None:
    if len(line) <= MAX_LINE_LENGTH:
        return None
    return SyntaxFault(Token(line, 0, len(line)), line, f"it is longer than {MAX_LINE_LENGTH:,} characters")


def parse_integer(spelling: str) -> int:
    """A number too long for any field is cut to one that is still too long."""
    return int(spelling[:_MAX_DIGITS], 16 if "x" in spelling.lower() else 10)
