"""An instruction in its place: on a line, with a control code and perhaps the word that was dumped beside it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter

from sass_lsp.base.limits import tick
from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.control.code import Control, Notation, Spelt, read_prefix, read_sched, read_tokens
from sass_lsp.isa.sass.encoding.decoded import (
    OPAQUE,
    DecodedInstruction,
    as_assembler_takes_it,
    meaning_of,
    with_bits_of,
)
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.syntax.dialect import PLAIN, Dialect
from sass_lsp.isa.sass.syntax.directives import may_hide_code
from sass_lsp.isa.sass.syntax.scripts import SCRIPT, TORN_HEX
from sass_lsp.isa.sass.syntax.statement import Statement

# What differs between two uses of one instruction is cut off, so that the rest is parsed once.
_HEAD = re.compile(r"(?:(\[[^\[\]:]*:[^\[\]]*\])\s*)?(?:/\*([0-9a-fA-F]{1,16})\*/\s*)?")
_HEX = re.compile(r"/\*[ \t]*0x([0-9a-fA-F]{16})[ \t]*\*/")
_DIRECTIVE = re.compile(r"\.[A-Za-z]\w*+(?![\w.$@#]*:)")
_ELLIPSES = ("...", "\u2026", "[...]")
# Most lines of a dump are these, and nothing depends on them.
_DATA = re.compile(r"\.byte\s+0x[0-9a-f]{2}(?:, 0x[0-9a-f]{2})*\s*")
_LINES_A_TICK = 8
HALF_DIGITS = 16


class _Half:
    """A hex comment. Its columns count from the start of a `_Rest`."""

    __slots__ = ("control", "digits", "end", "start", "value")

    def __init__(self, comment: re.Match[str]) -> None:
        self.value, self.digits, (self.start, self.end) = int(comment[1], 16), comment.start(1), comment.span()
        self.control = Control.of(self.value << 64)  # if it is the second


@dataclass(slots=True, eq=False)
class Instruction:
    """A line that holds a label, an instruction, or something that does not parse."""

    number: int
    column: int  # where the parsed text starts; the columns in `meaning` count from here
    decoded: DecodedInstruction
    address: int | None = None
    spelt: Spelt | None = None  # the control code as written, with columns that count from `spelt_column`
    spelt_column: int = 0
    control: Control | None = None
    dumped: int | None = None  # the word in the two hex comments
    halves: tuple[_Half, _Half, int, int] | None = None  # with how far below the second is, and its rest's column
    columns: tuple[int, ...] = ()  # of the line as written, if names in it were resolved
    has_hex: bool = False  # on its line or below, be it a whole word or not
    directive: str = ""  # an opaque line's, if it may hide code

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

    def moved(self, down: int) -> "Instruction":
        # Ten times as fast as dataclasses.replace.
        return Instruction(self.number + down, *_BUT_THE_NUMBER(self))

    def span(self, word: Token) -> Span:
        start, end = self.column + word.start, self.column + word.end
        if self.columns:
            later = (column for column in self.columns[end:] if column > self.columns[start])
            return Span(self.number, self.columns[start], next(later, self.columns[-1]))
        return Span(self.number, start, end)

    def spelt_span(self, word: Token) -> Span:
        return Span(self.number, self.spelt_column + word.start, self.spelt_column + word.end)

    def control_span(self, field: str) -> Span:
        """Where a field of the control code is written, or failing that the instruction's name."""
        if self.spelt and field in self.spelt.places:
            return self.spelt_span(self.spelt.places[field])
        assert self.statement
        return self.span(self.statement.name_token)


_BUT_THE_NUMBER = attrgetter(*(field.name for field in fields(Instruction)[1:]))


@dataclass(slots=True)
class _Rest:
    """What stands behind a line's control code and address."""

    decoded: DecodedInstruction
    halves: tuple[_Half, ...] = ()
    is_code: bool = False  # an instruction, or what may have been meant as one
    may_follow_code: bool = False  # behind a control code, it gives no further fault
    spells_control: bool = False
    directive: str = ""


def read_lines(
    texts: Iterable[str], start: int, table: Table | None, dialect: Dialect = PLAIN
) -> Iterator[Instruction]:
    """A line is yielded before the next is read, so its `dumped` word is filled in only afterwards."""
    awaiting: Instruction | None = None  # the instruction that the next hex comment belongs to
    low: _Half | None = None
    last: Instruction | None = None
    is_plain, is_source = dialect == PLAIN, dialect.names is not None
    for number, text in enumerate(texts, start):
        if not number % _LINES_A_TICK:
            tick()
        if not is_plain:
            text, columns, is_computed = dialect.plain(text)
            if text == SCRIPT:
                yield Instruction(number, 0, OPAQUE)
                continue
        body, code, address = text.lstrip(), None, None
        column = len(text) - len(body)
        if body[:4] != "/* 0":  # half of a dump's lines have only the second hex comment
            head = _HEAD.match(text, column)
            assert head
            column, (code, address) = head.end(), head.groups()
            body = text[column:]
            if code is None and body[:1] == "." and _DATA.fullmatch(body):
                continue
        rest = _read_rest(body, table)
        if rest.decoded is OPAQUE:
            yield Instruction(number, column, OPAQUE, directive=rest.directive)
            continue
        if code and not rest.may_follow_code:
            # A control code belongs straight before an instruction. Parsed whole, the line shows what is wrong.
            assert head
            column, code = head.start(1), None
            rest = _read_rest(text[column:], table)
        if rest.is_code or rest.decoded.parsed.label:
            line = Instruction(number, column, rest.decoded, int(address, 16) if address else None)
            if code or rest.spells_control:
                _read_control(line, Token(code, *head.span(1)) if code and head else None, dialect)
            if is_source:
                line.decoded, line.columns = as_assembler_takes_it(rest.decoded, is_computed), columns
            if rest.is_code:
                last, awaiting, low = line, line if rest.halves else None, None
            yield line
        if last and (rest.halves or body.endswith(TORN_HEX)):
            last.has_hex = True
        for half in rest.halves:
            if awaiting and low is None:
                low = half
            elif awaiting and low:
                word = awaiting.dumped = half.value << 64 | low.value
                awaiting.halves = (low, half, number - awaiting.number, column)
                awaiting.decoded = with_bits_of(awaiting.decoded, word, table)
                if awaiting.spelt is None:
                    awaiting.control = half.control
                awaiting = None


@lru_cache(maxsize=20_000)
def _read_rest(text: str, table: Table | None) -> _Rest:
    if (name := _DIRECTIVE.match(text)) and may_hide_code(name[0], table):
        return _Rest(OPAQUE, directive=name[0])
    end = text.rfind("/*")
    last = _HEX.match(text, end) if end >= 0 and "//" not in text else None
    if last is None or text[last.end() :].strip():
        last, end = None, len(text)
        if text.rstrip() in _ELLIPSES:
            return _Rest(OPAQUE)
    decoded = meaning_of(text[:end].rstrip(), table)
    parsed, statement = decoded.parsed, decoded.parsed.statement
    comments = (*(_HEX.match(text, column) for column in parsed.hex_comments), last)
    return _Rest(
        decoded,
        tuple(map(_Half, filter(None, comments))),
        bool(statement or parsed.fault),
        bool(parsed.fault or (statement and not parsed.label and not statement.control_code)),
        bool(statement and (statement.control_code or parsed.sched or statement.scheduling_tokens)),
    )


def _read_control(line: Instruction, code: Token | None, dialect: Dialect) -> None:
    statement = line.statement
    if code:
        line.spelt = read_prefix(code, dialect.brackets)
    elif statement and (code := statement.control_code):
        notation = dialect.brackets if code.text.startswith("[") else dialect.colons or Notation.COLONS
        line.spelt, line.spelt_column = read_prefix(code, notation), line.column
    elif statement and line.decoded.parsed.sched:
        line.spelt, line.spelt_column = read_sched(line.decoded.parsed.sched), line.column
    elif statement and statement.scheduling_tokens:
        line.spelt, line.spelt_column = read_tokens(statement.scheduling_tokens), line.column
    if line.spelt:
        line.control = line.spelt.control
