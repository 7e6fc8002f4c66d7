"""What is reported about a place, and the edits that mend it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from sass_lsp.base.locations import Span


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
