"""An instruction in its place: on a line, with a control code and perhaps the word that was dumped beside it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sass_lsp.core.budget import tick
from sass_lsp.core.findings import Span
from sass_lsp.core.parsing import Word
from sass_lsp.sass.control import Control, Notation, Spelt, read_prefix, read_sched, read_tokens
from sass_lsp.sass.dialect import PLAIN, Dialect
from sass_lsp.sass.meaning import OPAQUE, Meaning, as_assembler_takes_it, meaning_of, with_bits_of
from sass_lsp.sass.sources import SCRIPT
from sass_lsp.sass.statement import Statement
from sass_lsp.sass.table import Table

# What differs between two uses of one instruction is cut off, so that the rest is parsed once.
_HEAD = re.compile(r"(?:(\[[^\[\]:]*:[^\[\]]*\])\s*)?(?:/\*([0-9a-fA-F]{1,16})\*/\s*)?")
_HEX = re.compile(r"/\*[ \t]*0x([0-9a-fA-F]{16})[ \t]*\*/")
_ELLIPSES = ("...", "\u2026", "[...]")
# Most lines of a dump are these, and nothing depends on them.
_DATA = re.compile(r"\.byte\s+0x[0-9a-f]{2}(?:, 0x[0-9a-f]{2})*\s*")


@dataclass(slots=True, eq=False)
class Line:
    """A line that holds a label, an instruction, or something that does not parse."""

    number: int
    column: int  # where the parsed text starts; the columns in `meaning` count from here
    meaning: Meaning
    address: int | None = None
    spelt: Spelt | None = None  # the control code as written, with columns that count from `spelt_column`
    spelt_column: int = 0
    control: Control | None = None
    dumped: int | None = None  # the word in the two hex comments
    dumped_spans: tuple[Span, ...] = ()
    high_digits: int = 0  # the column of the second comment's digits
    columns: tuple[int, ...] = ()  # of the line as written, if names in it were resolved

    @property
    def statement(self) -> Statement | None:
        return self.meaning.parsed.statement

    @property
    def notation(self) -> Notation | None:
        return self.spelt.notation if self.spelt else None if self.dumped is None else Notation.HEX

    def span(self, word: Word) -> Span:
        start, end = self.column + word.start, self.column + word.end
        if self.columns:
            later = (column for column in self.columns[end:] if column > self.columns[start])
            return Span(self.number, self.columns[start], next(later, self.columns[-1]))
        return Span(self.number, start, end)

    def spelt_span(self, word: Word) -> Span:
        return Span(self.number, self.spelt_column + word.start, self.spelt_column + word.end)

    def control_span(self, field: str) -> Span:
        """Where a field of the control code is written, or failing that the instruction's name."""
        if self.spelt and field in self.spelt.places:
            return self.spelt_span(self.spelt.places[field])
        assert self.statement
        return self.span(self.statement.name_word)


def read_lines(texts: Iterable[str], start: int, table: Table | None, dialect: Dialect = PLAIN) -> Iterator[Line]:
    """A line is yielded before the next is read, so its `dumped` word is filled in only afterwards."""
    awaiting: Line | None = None  # the instruction that the next hex comment belongs to
    low: tuple[int, Span] | None = None
    is_plain, is_source = dialect == PLAIN, dialect.names is not None
    for number, text in enumerate(texts, start):
        tick()
        if not is_plain:
            text, columns, is_computed = dialect.plain(text)
            if text == SCRIPT:
                yield Line(number, 0, OPAQUE)
                continue
        head = _HEAD.match(text, len(text) - len(text.lstrip()))
        assert head
        column, end = head.end(), text.rfind("/*", head.end())
        code, address = head.groups()
        last_half = _HEX.match(text, end) if end >= 0 and "//" not in text else None
        if last_half is None or text[last_half.end() :].strip():
            last_half, end = None, len(text)
            if code is None and _DATA.fullmatch(text, column):
                continue
            if text[column:].rstrip() in _ELLIPSES:
                yield Line(number, column, OPAQUE)
                continue
        meaning = meaning_of(text[column:end].rstrip(), table)
        parsed = meaning.parsed
        if code and (parsed.statement is None or parsed.label or parsed.statement.control_code) and not parsed.fault:
            # A control code belongs straight before an instruction. Parsed whole, the line shows what is wrong.
            column, code = head.start(1), None
            meaning = meaning_of(text[column:end].rstrip(), table)
            parsed = meaning.parsed
        halves = [_HEX.match(text, column + offset) for offset in parsed.hex_comments] + [last_half]
        if parsed.statement or parsed.fault or parsed.label:
            line = Line(number, column, meaning, int(address, 16) if address else None)
            _read_control(line, Word(code, *head.span(1)) if code else None, dialect)
            if is_source:
                line.meaning, line.columns = as_assembler_takes_it(meaning, is_computed), columns
            if any(halves) and (parsed.statement or parsed.fault):
                awaiting, low = line, None
            yield line
        for half in halves:
            if half and awaiting:
                value, span = int(half[1], 16), Span(number, *half.span())
                if low is None:
                    low = (value, span)
                    continue
                awaiting.dumped, awaiting.dumped_spans = value << 64 | low[0], (low[1], span)
                awaiting.meaning = with_bits_of(awaiting.meaning, awaiting.dumped, table)
                awaiting.high_digits = half.start(1)
                if awaiting.spelt is None:
                    awaiting.control = Control.of(awaiting.dumped)
                awaiting = None


def _read_control(line: Line, code: Word | None, dialect: Dialect) -> None:
    statement = line.statement
    if code:
        line.spelt = read_prefix(code, dialect.brackets)
    elif statement and (code := statement.control_code):
        notation = dialect.brackets if code.text.startswith("[") else dialect.colons or Notation.COLONS
        line.spelt, line.spelt_column = read_prefix(code, notation), line.column
    elif statement and line.meaning.parsed.sched:
        line.spelt, line.spelt_column = read_sched(line.meaning.parsed.sched), line.column
    elif statement and statement.scheduling_tokens:
        line.spelt, line.spelt_column = read_tokens(statement.scheduling_tokens), line.column
    if line.spelt:
        line.control = line.spelt.control
