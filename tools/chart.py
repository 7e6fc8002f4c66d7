"""Reads nvdisasm's life-range chart, which marks the registers that each instruction reads and writes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OPTIONS = ("--print-code", "--print-life-ranges", "--life-range-mode", "narrow")

Register = tuple[str, int]

_FILES = {"GPR": "R", "PRED": "P", "UGPR": "UR", "UPRED": "UP"}
_ADDRESS = re.compile(r"\s+/\*([0-9a-f]+)\*/")
_SECTION = re.compile(r"\s+\.section\s+([^,]+),")
_MARK = re.compile(r"[v^x]")


class Marks(NamedTuple):
    reads: frozenset[Register]
    writes: frozenset[Register]


def parse(listing: str) -> Iterator[tuple[str, int, Marks]]:
    """The section, address and marks of each instruction."""
    section = ""
    heading: list[str] = []
    columns: dict[int, Register] = {}
    for line in listing.splitlines():
        code, _, chart = line.partition("// |")
        if match := _SECTION.match(code):
            section, heading = match[1], []
        elif match := _ADDRESS.match(code):
            marks = [(columns[mark.start()], mark[0]) for mark in _MARK.finditer(chart)]
            reads = frozenset(register for register, mark in marks if mark != "^")
            writes = frozenset(register for register, mark in marks if mark != "v")
            yield section, int(match[1], 16), Marks(reads, writes)
        elif chart and not code.strip():
            heading.append(chart)
            if "#" in chart:
                columns = _columns(heading)


def _columns(heading: list[str]) -> dict[int, Register]:
    """The first row names the register files. The others spell each register's number downwards."""
    titles, *digit_rows = heading
    columns = {}
    for title in re.finditer(r"[^|]+", titles):
        for column in range(*title.span()):
            if digit_rows[-1][column].isdigit():
                columns[column] = (_FILES[title[0].strip()], int("".join(row[column] for row in digit_rows)))
    return columns
