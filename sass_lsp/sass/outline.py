"""Where a listing's kernels, chip names and block comments are."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from sass_lsp.core.language import Region
from sass_lsp.core.line_kinds import LineKinds

_PLAIN, _KERNEL, _CHIP, _COMMENT_START, _PTX_START, _OWN_COUNT, _COUNT_RECORD = range(7)
_BOUNDARIES = bytes([_KERNEL, _CHIP])
_AFTER_PTX = ("Fatbin ", "code for ")

# CuAssembler names its chip only in a commented-out copy of .headerflags.
_LANDMARK = re.compile(
    r"[\s\ufeff]*(?:(?P<kernel>\.section\s|Function\s*:)"
    r"|\.sectioninfo\s.*?SHI_REGISTERS=(?P<registers>\d{1,9})"
    r"|(?P<record>(?:/\*\w+\*/\s*)?\.byte\s+0x04,\s*0x2f\s*$)"  # the head of an EIATTR_REGCOUNT
    r"|(?P<ptx>Fatbin ptx code:)"
    r"|(?:\.target|code for)\s+(?P<chip>[^\s,;/]+)"
    r"|(?://\s*)?\.headerflags\b.*?\bEF_CUDA_SM(?P<flags>\d+))"
)
_LANDMARK_KINDS = {"kernel": _KERNEL, "ptx": _PTX_START, "registers": _OWN_COUNT, "record": _COUNT_RECORD}
_SECTION_NAME = re.compile(r"\.section\s+\.text\.([^\s,]+)")
_COUNT = re.compile(r"\.word\s+index@\(([^)]+)\).*?\.word\s+0x([0-9a-fA-F]{1,8})", re.DOTALL)
_COUNT_RECORD_LINES = 7
_COMMENT_OR_STRING = re.compile(r'"[^"]*"|//.*|/\*.*?\*/|(?P<open>/\*)')
_LONGEST_SCANNED_LINE = 100_000


class Context(NamedTuple):
    chip: str | None  # as the file spells it
    whole: bool  # it has a header, so it is no fragment and holds all its labels
    registers: int | None = None  # the number that the kernel declares


def _open_comment(line: str) -> int | None:
    """The column of a `/*` that this line does not close."""
    if line.rfind("/*") <= line.rfind("*/") - 2 or len(line) > _LONGEST_SCANNED_LINE or "/*" not in line:
        return None
    return next((match.start() for match in _COMMENT_OR_STRING.finditer(line) if match["open"]), None)


def _classify(line: str) -> int:
    if match := _LANDMARK.match(line.lstrip()):  # lstrip skips nvdisasm's padding faster than the pattern does
        return _LANDMARK_KINDS.get(match.lastgroup or "", _CHIP)
    return _PLAIN if _open_comment(line) is None else _COMMENT_START


class Outline:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._kinds = LineKinds(lines, _classify)
        self._masked: tuple[LineKinds, dict[int, str]] | None = None
        self._recorded_counts: dict[tuple[int | None, str], int] | None = None

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._kinds.lines_replaced(first, removed, added)
        self._masked = self._recorded_counts = None

    def visible_line(self, line: int) -> str:
        """The line with any part of a comment of several lines, or of a PTX block, blanked out."""
        return self._visible()[1].get(line, self._lines[line])

    def regions(self) -> list[Region]:
        return [self._region(part) for part in self._visible()[0].split(_BOUNDARIES)]

    def region_at(self, line: int) -> Region:
        return self._region(self._visible()[0].around(line, _BOUNDARIES))

    def context_at(self, line: int) -> Context:
        kinds, _ = self._visible()
        chip_line = kinds.last_of(_CHIP, line)
        match = None if chip_line is None else _LANDMARK.match(self._lines[chip_line])
        chip = match and (match["chip"] or f"sm_{match['flags']}").lower()
        return Context(chip, kinds.last_of(_KERNEL, line) is not None)

    def _region(self, part: range) -> Region:
        lines = self._lines[part.start : part.stop]
        if blanked := self._visible()[1]:
            lines = [blanked.get(number, line) for number, line in enumerate(lines, part.start)]
        context = self.context_at(part.start)._replace(registers=self._declared_registers(part))
        return Region(part.start, tuple(lines), context)

    def _declared_registers(self, part: range) -> int | None:
        kinds, _ = self._visible()
        own = kinds.last_of(_OWN_COUNT, part.stop - 1)
        if own is not None and own >= part.start and (match := _LANDMARK.match(self._lines[own])):
            return int(match["registers"])
        if self._recorded_counts is None:
            self._recorded_counts = {}
            for number in kinds.numbers_of(_COUNT_RECORD):
                if match := _COUNT.search("\n".join(self._lines[number : number + _COUNT_RECORD_LINES])):
                    # In a dump of several chips, each has its own record of the same kernel.
                    self._recorded_counts[kinds.last_of(_CHIP, number), match[1]] = int(match[2], 16)
        name = _SECTION_NAME.search(self._lines[part.start][:_LONGEST_SCANNED_LINE])
        return self._recorded_counts.get((kinds.last_of(_CHIP, part.start), name[1])) if name else None

    def _visible(self) -> tuple[LineKinds, dict[int, str]]:
        """The landmarks that count, and the lines that read otherwise than they are written."""
        if self._masked is None:
            blanked = self._blanked_comments() | dict.fromkeys(self._ptx_lines(), "")
            self._masked = (self._kinds.without(list(blanked)), blanked)
        return self._masked

    def _ptx_lines(self) -> Iterator[int]:
        """cuobjdump prints a fat binary's PTX between its listings."""
        for first in self._kinds.numbers_of(_PTX_START):
            later = range(first + 1, len(self._lines))
            yield from takewhile(lambda number: not self._lines[number].lstrip().startswith(_AFTER_PTX), later)

    def _blanked_comments(self) -> dict[int, str]:
        """As in the grammar, a comment holds no `/*`: one left open is a syntax error on its own line."""
        lines = self._lines
        blanked: dict[int, str] = {}
        for first in self._kinds.numbers_of(_COMMENT_START):
            later = range(first + 1, len(lines))
            last = next((number for number in later if "*/" in lines[number] or "/*" in lines[number]), first)
            inside, closer, after = lines[last].partition("*/")
            if closer and last != first and "/*" not in inside:
                opening = blanked.get(first, lines[first])
                blanked[first] = opening[: _open_comment(opening)]
                blanked |= dict.fromkeys(range(first + 1, last), "")
                blanked[last] = " " * len(inside + closer) + after
        return blanked
