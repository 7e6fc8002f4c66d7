"""An instruction in its place: on a line, with a control code and perhaps the word that was dumped beside it."""

import re
from dataclasses import dataclass, replace

from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.control.code import Control, Notation, Spelt
from sass_lsp.isa.sass.encoding.decoded import OPAQUE, DecodedInstruction
from sass_lsp.isa.sass.syntax.statement import Statement

HALF_DIGITS = 16


class Half:
    """A hex comment. Its columns count from behind the line's control code and address."""

    __slots__ = ("control", "digits", "end", "start", "value")

    def __init__(self, comment: re.Match[str]) -> None:
        self.value, self.digits, (self.start, self.end) = int(comment[1], 16), comment.start(1), comment.span()
        self.control = Control.of(self.value << 64)  # if it is the second


@dataclass(slots=True, eq=False)
class Instruction:
    """A line that holds a label, an instruction, or something that does not parse."""

    number: int
    column: int  # where the parsed text starts; the columns in `decoded` count from here
    decoded: DecodedInstruction
    address: int | None = None
    spelt: Spelt | None = None  # the control code as written, with columns that count from `spelt_column`
    spelt_column: int = 0
    control: Control | None = None
    dumped: int | None = None  # the word in the two hex comments
    halves: tuple[Half, Half, int, int] | None = None  # with how far below the second is, and its rest's column
    columns: tuple[int, ...] = ()  # of the line as written, if names in it were resolved
    has_hex: bool = False  # on its line or below, be it a whole word or not
    directive: str = ""  # its name, if it is data or may hide code

    @property
    def statement(self) -> Statement | None:
        return self.decoded.parsed.statement

    @property
    def notation(self) -> Notation | None:
        return self.spelt.notation if self.spelt else None if self.dumped is None else Notation.HEX

    @property
    def dumped_spans(self) -> tuple[Span, ...]:
        if self.halves is None:
            return ()
        low, high, below, column = self.halves
        first = Span(self.number, self.column + low.start, self.column + low.end)
        return first, Span(self.number + below, column + high.start, column + high.end)

    @property
    def high_digits(self) -> Span:
        assert self.halves
        _, high, below, column = self.halves
        return Span(self.number + below, column + high.digits, column + high.digits + HALF_DIGITS)

    @property
    def is_code(self) -> bool:
        """It is an instruction, or may have been meant as one."""
        return bool(self.decoded.parsed.statement or self.decoded.parsed.fault) or self.decoded is OPAQUE

    def on(self, number: int) -> "Instruction":
        return self if number == self.number else replace(self, number=number)

    def span(self, token: Token) -> Span:
        start, end = self.column + token.start, self.column + token.end
        if self.columns:
            later = (column for column in self.columns[end:] if column > self.columns[start])
            return Span(self.number, self.columns[start], next(later, self.columns[-1]))
        return Span(self.number, start, end)

    def spelt_span(self, token: Token) -> Span:
        return Span(self.number, self.spelt_column + token.start, self.spelt_column + token.end)

    def control_span(self, field: str) -> Span:
        """Where a field of the control code is written, or failing that the instruction's name."""
        if self.spelt and field in self.spelt.places:
            return self.spelt_span(self.spelt.places[field])
        assert self.statement
        return self.span(self.statement.name_token)

    def register_span(self, register: str, written: bool) -> Span:
        uses = self.decoded.writes if written else self.decoded.reads
        return self.span(next(use.token for use in uses if register in use.names))
