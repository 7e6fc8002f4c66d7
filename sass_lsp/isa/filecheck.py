"""FileCheck's lines in an LLVM test, and the patterns in them."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.parsing import Token

_CHECK = re.compile(r"[;#]\s*+([\w-]{1,200}+):")
_DIRECTIVE = re.compile(r"(.+?)(?:-(NEXT|SAME|EMPTY|LABEL|DAG|NOT|COUNT-\d+))?")
_PATTERN_START = re.compile(r"\{\{|\[\[(?!\[)")  # in `v[[[LO]]:1]`, the first bracket is text
_BRACKET = re.compile(r"\\.|[\[\]]")
_REGEX_END = re.compile(r"\}\}(?!\})")


class Check(NamedTuple):
    prefix: str
    directive: str  # NEXT, DAG and so on; "" for a plain check
    start: int  # the column of its pattern

    @property
    def expects_a_line(self) -> bool:
        return self.directive not in ("NOT", "SAME", "LABEL", "EMPTY")


@lru_cache(maxsize=4096)
def _check(head: str, start: int) -> Check:
    match = _DIRECTIVE.fullmatch(head)
    assert match
    return Check(match[1], match[2] or "", start)


def any_check_on(text: str) -> Check | None:
    """Under any prefix, so `; TODO: ...` is one too."""
    spend(1 + len(text) // 100)
    match = _CHECK.search(text)
    return _check(match[1], match.end()) if match else None


def check_on(text: str, prefixes: Container[str]) -> Check | None:
    check = any_check_on(text)
    return check if check and check.prefix in prefixes else None


def patterns_in(text: str) -> Iterator[Token]:
    """Each {{regex}} and [[variable]]. One that is not closed takes the rest."""
    end = 0
    while opening := _PATTERN_START.search(text, end):
        if opening[0] == "{{":
            closing = _REGEX_END.search(text, opening.end())
            end = closing.end() if closing else len(text)
        else:
            end = _end_of_variable(text, opening.start())
        yield Token(text[opening.start() : end], opening.start(), end)


def _end_of_variable(text: str, start: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += (bracket[0] == "[") - (bracket[0] == "]")
        if depth == 0:
            return bracket.end()
    return len(text)


def without_patterns(text: str, filler: str = " ") -> str:
    """The columns stay."""
    pieces, end = list[str](), 0
    for pattern in patterns_in(text):
        pieces += text[end : pattern.start], filler * len(pattern.text)
        end = pattern.end
    return "".join(pieces) + text[end:]
