"""Places in a document, and what is reported about them. Lines and columns count from 0, columns in characters."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Point(NamedTuple):
    line: int
    column: int


class Span(NamedTuple):
    """Part of one line; `end` is exclusive."""

    line: int
    start: int
    end: int

    def covers(self, point: Point) -> bool:
        return self.line == point.line and self.start <= point.column < self.end

    def touches(self, point: Point) -> bool:
        """A cursor stands between characters, so it is also at the word that it ends."""
        return self.line == point.line and self.start <= point.column <= self.end


class Severity(IntEnum):
    """Numbered as in LSP: the lower, the graver."""

    ERROR = 1
    WARNING = 2
    INFORMATION = 3
    HINT = 4

    @property
    def label(self) -> str:
        return self.name.lower()


class Related(NamedTuple):
    span: Span
    message: str


class Edit(NamedTuple):
    span: Span
    text: str


class Fix(NamedTuple):
    """Edits that clear a finding."""

    title: str
    edits: tuple[Edit, ...]
    certain: bool = True  # it cannot do harm, so it may be applied unseen


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    span: Span
    message: str
    related: tuple[Related, ...] = ()
    help: str = ""
    once_per_file: bool = False  # of all findings with this message, a file shows the first
    fix: Fix | None = None
