"""A long kernel is read in stretches, so that after an edit only the one that changed is read again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sass_lsp.base.limits import look_at_the_time
from sass_lsp.isa.sass.encoding.decoded import OPAQUE
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.instruction import Instruction, read_lines
from sass_lsp.isa.sass.syntax.dialect import Dialect

SHORTEST_CUT_KERNEL = 1000  # lines. A shorter one is read whole within a few milliseconds.
_LINES_A_CUT = 128

Value = TypeVar("Value")


class Stretch:
    def __init__(self, lines: list[Instruction], start: int) -> None:
        self.labelled: list[tuple[Instruction, int]] = []  # with the number of instructions before it
        self.instructions: list[Instruction] = []  # with the lines that do not parse, which may have been meant as one
        for line in lines:
            parsed = line.decoded.parsed
            if parsed.label:
                self.labelled.append((line, len(self.instructions)))
            if parsed.statement or parsed.fault or line.decoded is OPAQUE:
                self.instructions.append(line)
        self._lines, self._start = lines, start
        self._values: dict[Callable[[Instruction], Any], list[Any]] = {}
        self._places: dict[Callable[[Instruction], object], list[int]] = {}

    def at(self, start: int) -> "Stretch":
        """Another thread may be using this one, so it is not changed."""
        if start == self._start:
            return self
        moved = Stretch([line.moved(start - self._start) for line in self._lines], start)
        moved._values, moved._places = self._values, self._places
        return moved

    def changed(self, change: Callable[[Instruction], Instruction]) -> "Stretch":
        return Stretch(list(map(change, self._lines)), self._start)

    def values(self, value_of: Callable[[Instruction], Value]) -> list[Value]:
        if value_of not in self._values:
            look_at_the_time()
            self._values[value_of] = list(map(value_of, self.instructions))
        return self._values[value_of]

    def places(self, test: Callable[[Instruction], object]) -> list[int]:
        if test not in self._places:
            look_at_the_time()
            self._places[test] = [place for place, line in enumerate(self.instructions) if test(line)]
        return self._places[test]


# An open file keeps those of its present text alive.
_known: WeakValueDictionary[tuple[tuple[str, ...], Table | None, Dialect], Stretch] = WeakValueDictionary()


def read_stretches(texts: Sequence[str], start: int, table: Table | None, dialect: Dialect) -> Iterator[Stretch]:
    for first, end in pairwise([0, *_cuts(texts, table, dialect), len(texts)]):
        key = (tuple(texts[first:end]), table, dialect)
        stretch = _known.get(key) or read_whole(key[0], start + first, table, dialect)
        stretch = _known[key] = stretch.at(start + first)
        yield stretch


def read_whole(texts: Iterable[str], start: int, table: Table | None, dialect: Dialect) -> Stretch:
    lines = list(read_lines(texts, start, table, dialect))
    for line in lines if table is None else ():  # each hex comment is a whole word there
        line.control, line.dumped, line.halves = line.spelt and line.spelt.control, None, None
    return Stretch(lines, start)


def _cuts(texts: Sequence[str], table: Table | None, dialect: Dialect) -> Iterator[int]:
    """Chosen by a line's text, so that they move with it, and before an instruction, which depends on no line above."""
    tried = 0
    for number in [number for number, text in enumerate(texts) if not hash(text) % _LINES_A_CUT and text]:
        if number > tried + _LINES_A_CUT // 4:
            tried = number
            if any(line.statement for line in read_lines([texts[number]], 0, table, dialect)):
                yield number
