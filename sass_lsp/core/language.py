"""All that the features, the server and the commands know about an ISA."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple, Protocol

from sass_lsp.core.bits import Bits
from sass_lsp.core.findings import Finding, Point, Span
from sass_lsp.core.rules import Rule


class FieldValue(NamedTuple):
    name: str
    bits: Bits
    value: int | None  # the raw bits; None where the text does not settle them
    meaning: str = ""


@dataclass(frozen=True)
class Card:
    """What hover shows, before it is laid out. All of it is plain text."""

    span: Span
    title: str
    facts: Sequence[tuple[str, str]] = ()
    fields: Sequence[FieldValue] = ()
    word_width: int = 0  # if the fields make up a whole word, its width, for a ruler


@dataclass(frozen=True)
class Explanation:
    """One line or machine word on its own. Most attributes are keys of `explain --json`."""

    findings: Sequence[Finding]
    card: Card | None = None
    text: str | None = None
    key: str | None = None
    word: str | None = None
    reads: Sequence[str] = ()
    writes: Sequence[str] = ()
    fields: Sequence[FieldValue] = ()
    decoded: bool = False  # the input was a word
    overview: Sequence[Card] = ()  # if the input was a bare mnemonic: what it is, then each of its forms

    def of_word(self, span: Span) -> "Explanation":
        """For the word that decoded to this text. Columns in the text mean nothing there, so findings take `span`."""
        return replace(self, decoded=True, findings=[replace(finding, span=span) for finding in self.findings])


class CompletionKind(Enum):
    MNEMONIC = "mnemonic"
    MODIFIER = "modifier"
    REGISTER = "register"
    LABEL = "label"
    NAME = "name"
    OPERAND = "operand"


class Completion(NamedTuple):
    span: Span  # what it replaces
    text: str
    kind: CompletionKind
    detail: str = ""


class Region(NamedTuple):
    """Lines that are checked together, such as one kernel. Equal lines and context give equal findings."""

    start: int
    lines: tuple[str, ...]
    context: Hashable


class Source(Protocol):
    """An ISA's view of one document. It shares the document's list of lines."""

    def lines_replaced(self, first: int, removed: int, added: int) -> None: ...

    def regions(self) -> list[Region]: ...

    def check(self, region: Region) -> list[Finding]: ...

    def hover(self, point: Point) -> Card | None: ...

    def definition(self, point: Point) -> list[Span]:
        """Where the value or place named at `point` comes from."""

    def complete(self, point: Point) -> list[Completion]:
        """In the order in which to offer them."""


class Language(Protocol):
    id: str
    title: str
    extensions: tuple[str, ...]
    chips: tuple[str, ...]
    rules: Sequence[Rule[Any]]

    def recognises(self, text: str) -> bool:
        """Whether the text shows signs of this language. Its extensions all belong to other languages too."""

    def open(self, lines: list[str], chip: str | None) -> Source: ...

    def explain(self, text: str, chip: str | None) -> Explanation: ...
