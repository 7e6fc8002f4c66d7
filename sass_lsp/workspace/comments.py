"""Comments that speak to the checker: `// sass-lsp: ignore=missing-wait arch=sm_90`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sass_lsp.core.findings import Span

MARK = "sass-lsp:"
KEYS = ("arch", "ignore", "ignore-file", "notation")

_COMMENT = re.compile(r"(?://|/\*|[;#])\s*sass-lsp:")
# After the settings, any text may follow as a reason.
_SETTING = re.compile(r"\s*([\w-]+)\s*=\s*([\w-]*(?:\s*,\s*[\w-]+)*)")
# A FileCheck line is a comment that holds code.
_NO_CODE = re.compile(r"[\s\ufeff]*(?:$|//|#|;(?!\s*(?!sass-lsp|RUN|NOTE)[\w-]+:)|;\s*$|(?:/\*)?[^*]*\*/\s*$|\S+:\s*$)")
_LONGEST = 2000


class Setting(NamedTuple):
    key: str  # empty where the comment has no `key=value`
    value: str
    key_span: Span
    span: Span
    lines: range  # those that it covers


def is_code(line: str) -> bool:
    return not _NO_CODE.match(line[:_LONGEST])


def comes_first(lines: Sequence[str], number: int) -> bool:
    return not any(is_code(lines[earlier]) for earlier in range(number - 1, -1, -1))


def settings_on(lines: Sequence[str], number: int) -> Iterator[Setting]:
    line = lines[number]
    comment = _COMMENT.search(line)
    if comment is None:
        return
    column, covered = comment.end(), _covered(lines, number, comment.start())
    if not _SETTING.match(line, column, column + _LONGEST):
        mark = Span(number, column - len(MARK), column)
        yield Setting("", "", mark, mark, covered)
    while setting := _SETTING.match(line, column, comment.end() + _LONGEST):
        key, column = Span(number, *setting.span(1)), setting.end()
        own = range(len(lines)) if setting[1] == "ignore-file" else covered
        for value in re.finditer(r"[\w-]+|^$", setting[2]):
            span = Span(number, setting.start(2) + value.start(), setting.start(2) + value.end())
            yield Setting(setting[1], value[0].lower(), key, span if value[0] else key, own)


def _covered(lines: Sequence[str], number: int, column: int) -> range:
    """Its own line if it stands behind code, the whole file if it comes first, and else the next line of code."""
    if lines[number][:column].strip(" \t\ufeff;"):
        return range(number, number + 1)
    if comes_first(lines, number):
        return range(len(lines))
    later = range(number + 1, min(len(lines), number + _LONGEST))
    last = next((each for each in later if is_code(lines[each]) and lines[each].lstrip()[0] != "."), number)
    # The other half of a word may follow on a line of its own.
    has_half = last + 1 < len(lines) and lines[last + 1].lstrip().startswith("/* 0x")
    return range(number, last + 1 + has_half)
