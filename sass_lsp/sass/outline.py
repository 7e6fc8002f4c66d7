"""Where a listing's kernels, chip names and block comments are.

It keeps one byte a line, so an edit is a splice and finding the kernel around a line is a byte search.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sass_lsp.core.language import Region

_PLAIN, _KERNEL, _CHIP, _COMMENT_START = range(4)
_BOUNDARY = re.compile(bytes([ord("["), _KERNEL, _CHIP, ord("]")]))

# CuAssembler names its chip only in a commented-out copy of .headerflags.
_LANDMARK = re.compile(
    r"[\s\ufeff]*(?:(?P<kernel>\.section\s|Function\s*:)"
    r"|(?:\.target|code for)\s+(?P<chip>[^\s,;/]+)"
    r"|(?://\s*)?\.headerflags\b.*?\bEF_CUDA_SM(?P<flags>\d+))"
)
_COMMENT_OR_STRING = re.compile(r'"[^"]*"|//.*|/\*.*?\*/|(?P<open>/\*)')
_LONGEST_SCANNED_LINE = 100_000


class Context(NamedTuple):
    chip: str | None  # as the file spells it
    whole: bool  # it has a header, so it is no fragment and holds all its labels


def _open_comment(line: str) -> int | None:
    """The column of a `/*` that this line does not close."""
    if line.rfind("/*") <= line.rfind("*/") - 2 or len(line) > _LONGEST_SCANNED_LINE or "/*" not in line:
        return None
    return next((match.start() for match in _COMMENT_OR_STRING.finditer(line) if match["open"]), None)


def _classify(line: str) -> int:
    if match := _LANDMARK.match(line):
        return _KERNEL if match["kernel"] else _CHIP
    return _PLAIN if _open_comment(line) is None else _COMMENT_START


class Outline:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._kinds = bytearray(map(_classify, lines))
        self._masked: tuple[bytearray, dict[int, str]] | None = None

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._kinds[first : first + removed] = map(_classify, self._lines[first : first + added])
        self._masked = None

    def visible_line(self, line: int) -> str:
        """The line with any part of a comment of several lines blanked out."""
        return self._without_comments()[1].get(line, self._lines[line])

    def regions(self) -> list[Region]:
        kinds, _ = self._without_comments()
        starts = sorted({0, *(match.start() for match in _BOUNDARY.finditer(kinds))})
        return [self._region(start, end) for start, end in zip(starts, [*starts[1:], len(kinds)], strict=True)]

    def region_at(self, line: int) -> Region:
        kinds, _ = self._without_comments()
        start = max(0, kinds.rfind(_KERNEL, 0, line + 1), kinds.rfind(_CHIP, 0, line + 1))
        following = _BOUNDARY.search(kinds, line + 1)
        return self._region(start, following.start() if following else len(kinds))

    def context_at(self, line: int) -> Context:
        kinds, _ = self._without_comments()
        chip_line = kinds.rfind(_CHIP, 0, line + 1)
        match = _LANDMARK.match(self._lines[chip_line]) if chip_line >= 0 else None
        chip = match and (match["chip"] or f"sm_{match['flags']}").lower()
        return Context(chip, kinds.rfind(_KERNEL, 0, line + 1) >= 0)

    def _region(self, start: int, end: int) -> Region:
        lines = self._lines[start:end]
        if blanked := self._without_comments()[1]:
            lines = [blanked.get(number, line) for number, line in enumerate(lines, start)]
        return Region(start, tuple(lines), self.context_at(start))

    def _without_comments(self) -> tuple[bytearray, dict[int, str]]:
        if self._masked is None:
            blanked: dict[int, str] = {}
            kinds = bytearray(self._kinds)
            for number, text in self._blanked_lines(blanked):
                blanked[number], kinds[number] = text, _PLAIN
            self._masked = (kinds, blanked)
        return self._masked

    def _blanked_lines(self, blanked: dict[int, str]) -> Iterator[tuple[int, str]]:
        """As in the grammar, a comment holds no `/*`: one left open is a syntax error on its own line."""
        lines = self._lines
        first = self._kinds.find(_COMMENT_START)
        while first >= 0:
            later = range(first + 1, len(lines))
            last = next((number for number in later if "*/" in lines[number] or "/*" in lines[number]), None)
            opening = blanked.get(first, lines[first])
            if last is not None:
                inside, closer, after = lines[last].partition("*/")
                if closer and "/*" not in inside:
                    yield first, opening[: _open_comment(opening)]
                    yield from ((number, "") for number in range(first + 1, last))
                    yield last, " " * len(inside + closer) + after
            first = self._kinds.find(_COMMENT_START, first + 1)
