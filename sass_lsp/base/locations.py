"""Places in a file. Lines and columns count from 0, columns in characters."""

from pathlib import Path
from typing import NamedTuple


class Point(NamedTuple):
    line: int
    column: int


class Span(NamedTuple):
    """Part of one line; `end` is exclusive."""

    line: int
    start: int
    end: int

    def moved(self, down: int) -> "Span":
        return Span(self.line + down, self.start, self.end)

    def covers(self, point: Point) -> bool:
        return self.line == point.line and self.start <= point.column < self.end

    def touches(self, point: Point) -> bool:
        """A cursor stands between characters, so it is also at the word that it ends."""
        return self.line == point.line and self.start <= point.column <= self.end


class Place(NamedTuple):
    """In a file that the checked one includes."""

    path: Path
    span: Span
    own_body: Span | None = None  # if that line calls a macro of the checked file, the line in the macro
