"""Follows each write that sets a barrier, along every path, until something waits for it.

A *fact* is one register of one such write. A set of facts is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from sass_lsp.core.bits import set_bits
from sass_lsp.core.flow import solve_forward
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.control import ALL_BARRIERS, BARRIER_COUNT
from sass_lsp.sass.flow import Block, blocks_of, implied_guards
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import Meaning, Use

# Each of these units delivers its results in order, so a wait for one instruction covers the earlier ones.
_IN_ORDER_UNITS = (
    ("LDS", "LDSM", "SHFL", "QSPC"),
    ("MUFU", "I2F", "F2I", "F2F", "FRND", "POPC", "FLO", "BREV"),
    ("DADD", "DMUL", "DFMA", "DSETP"),
    ("S2UR",),
    ("LDTM",),
)
_UNIT_OF = {mnemonic: unit for unit, mnemonics in enumerate(_IN_ORDER_UNITS) for mnemonic in mnemonics}
# These two read their sources in queues of their own. All others share one, in which a later barrier covers them.
_OWN_QUEUES = (_UNIT_OF["MUFU"], _UNIT_OF["DADD"])


class EarlyRead(NamedTuple):
    reader: Line
    use: Use
    register: str
    writer: Line
    barrier: int


class _State(NamedTuple):
    pending: int
    survivors: tuple[int, ...]  # for each barrier, the facts that a wait on it would leave pending
    loose: int  # facts whose guard has been written since, so that it no longer says whether the write ran

    def keeping(self, facts: int) -> "_State":
        return _State(self.pending & facts, self.survivors, self.loose)


_EMPTY = _State(0, (0,) * BARRIER_COUNT, 0)


def _join(one: _State, other: _State) -> _State:
    """Also drops the bits of facts that are not pending, which the transfer leaves behind in the other sets."""
    if not other.pending:
        return one
    survivors = (mine | theirs & other.pending for mine, theirs in zip(one.survivors, other.survivors, strict=True))
    return _State(one.pending | other.pending, tuple(survivors), one.loose | other.loose & other.pending)


@lru_cache(maxsize=60_000)
def _counted_wait(meaning: Meaning) -> int:
    """The barriers that a DEPBAR names. It may leave some pending; taking it for a full wait errs on the quiet side."""
    statement = meaning.parsed.statement
    if statement is None or statement.mnemonic.text.upper() != "DEPBAR":
        return 0
    mask = 0
    for atom in statement.atoms():
        if atom.kind in ("SB", kinds.BARRIER_SET) and isinstance(atom.value, int):
            mask |= atom.value if atom.kind == kinds.BARRIER_SET else 1 << min(atom.value, BARRIER_COUNT)
    return mask & ALL_BARRIERS


def _waits(line: Line) -> int:
    """A line whose control code or instruction cannot be read may wait for anything."""
    if line.control is None or line.statement is None:
        return ALL_BARRIERS
    return line.control.wait | _counted_wait(line.meaning)


def _unit(line: Line) -> int | None:
    return _UNIT_OF.get(line.statement.mnemonic.text.upper()) if line.statement else None


class Scoreboard:
    def __init__(self, kernel: Kernel) -> None:
        self._lines = kernel.instructions
        self._blocks = blocks_of(kernel)
        self._waits = [_waits(line) for line in self._lines]
        self._writers: list[tuple[Line, int]] = []  # by fact, with the barrier
        self._started: dict[Line, tuple[int, int]] = {}  # the first and the number of a line's facts
        self._by_register: dict[str, int] = defaultdict(int)
        self._by_unit: dict[int | None, int] = defaultdict(int)
        self._by_guard: dict[tuple[str, bool], int] = defaultdict(int)
        self._callee_effects = cache(self._find_callee_effects)
        self._ready_when_read = 0
        for line in self._lines:
            if line.control and line.control.write_barrier < BARRIER_COUNT:
                self._add_facts(line, line.control.write_barrier)
        for line, guard in implied_guards(kernel, self._blocks) if self._writers else ():
            if line in self._started:
                self._by_guard[guard] |= self._facts(line)

    def _add_facts(self, line: Line, barrier: int) -> None:
        first = len(self._writers)
        for use in () if line.meaning.never_runs else line.meaning.writes:
            for name in use.names:
                self._by_register[name] |= 1 << len(self._writers)
                # A generic atomic's predicate only says which memory the address is in.
                if name[0] == "P" and line.statement and line.statement.mnemonic.text.upper() == "ATOM":
                    self._ready_when_read |= 1 << len(self._writers)
                self._writers.append((line, barrier))
        self._started[line] = (first, len(self._writers) - first)
        if (unit := _unit(line)) is not None:
            self._by_unit[unit] |= self._facts(line)
        if line.meaning.guard:
            self._by_guard[line.meaning.guard] |= self._facts(line)

    def _facts(self, line: Line) -> int:
        first, count = self._started[line]
        return (1 << count) - 1 << first

    def early_reads(self) -> list[EarlyRead]:
        if not self._writers:
            return []
        entries = solve_forward(len(self._blocks), _EMPTY, self._transfer, _join)
        found: list[EarlyRead] = []
        for block, state in zip(self._blocks, entries, strict=True):
            self._run(block, state, found)
        return found

    def _transfer(self, number: int, state: _State) -> Iterator[tuple[int, _State]]:
        block = self._blocks[number]
        state = self._run(block, state, [])
        guard = self._lines[block.end - 1].meaning.guard
        taken = state.keeping(~self._excluded(guard, state.loose))
        for successor in block.jumps:
            yield successor, taken
        if block.calls:
            state = self._after_call(block, state)
        elif guard and block.guard_decides:
            state = state.keeping(~self._excluded((guard[0], not guard[1]), state.loose))
        if block.falls_through:
            yield number + 1, state

    def _excluded(self, guard: tuple[str, bool] | None, loose: int) -> int:
        """The writes that did not run if `guard` holds."""
        return self._by_guard.get((guard[0], not guard[1]), 0) & ~loose if guard else 0

    def _run(self, block: Block, state: _State, found: list[EarlyRead]) -> _State:
        pending, survivors, loose = state.pending, list(state.survivors), state.loose
        by_register = self._by_register
        for index in range(block.start, block.end):
            line = self._lines[index]
            meaning = line.meaning
            if pending and self._waits[index]:
                for barrier in set_bits(self._waits[index]):
                    pending &= survivors[barrier]
            if pending and not meaning.never_runs:
                for use in meaning.reads:
                    for name in use.names:
                        while early := pending & by_register.get(name, 0) & ~self._excluded(meaning.guard, loose):
                            writer, barrier = self._nearest_writer(early, line)
                            found.append(EarlyRead(line, use, name, writer, barrier))
                            # One cause, one finding: go on as if the wait were here.
                            pending &= survivors[barrier]
                for use in meaning.writes:
                    for name in use.names:
                        if meaning.guard is None:
                            pending &= ~by_register.get(name, 0)
                        loose |= self._guarded_by(name)
            if line in self._started:
                assert line.control
                facts = self._facts(line)
                pending |= facts
                survivors = [survivor | facts for survivor in survivors]
                survivors[line.control.write_barrier] &= ~(facts | self._by_unit.get(_unit(line), 0))
                rewrites_guard = meaning.guard and any(meaning.guard[0] in use.names for use in meaning.writes)
                loose = loose | facts if rewrites_guard else loose & ~facts
            if pending & self._ready_when_read and line.control and _unit(line) not in _OWN_QUEUES:
                for barrier in {line.control.read_barrier, line.control.write_barrier} & set(range(BARRIER_COUNT)):
                    survivors[barrier] &= ~self._ready_when_read
        return _State(pending, tuple(survivors), loose)

    def _guarded_by(self, name: str) -> int:
        return self._by_guard.get((name, True), 0) | self._by_guard.get((name, False), 0) if "P" in name else 0

    def _nearest_writer(self, facts: int, reader: Line) -> tuple[Line, int]:
        writers = [self._writers[fact] for fact in set_bits(facts)]
        return next((writer for writer in reversed(writers) if writer[0].number < reader.number), writers[-1])

    def _after_call(self, block: Block, state: _State) -> _State:
        """Keeps what the callee certainly leaves alone. A callee that is elsewhere may wait for anything."""
        if not block.jumps:
            return _EMPTY
        waits, written = self._callee_effects(block.jumps)
        for barrier in set_bits(waits):
            state = state.keeping(state.survivors[barrier])
        return state.keeping(~written)

    def _find_callee_effects(self, entries: tuple[int, ...]) -> tuple[int, int]:
        """The barriers that the code from `entries` on may wait for, and the facts that it may overwrite."""
        waits = written = 0
        seen, stack = set(entries), list(entries)
        while stack and waits != ALL_BARRIERS:
            number = stack.pop()
            block = self._blocks[number]
            if block.calls and not block.jumps:
                waits = ALL_BARRIERS
            for index in range(block.start, block.end):
                waits |= self._waits[index]
                for use in self._lines[index].meaning.writes:
                    for name in use.names:
                        written |= self._by_register.get(name, 0)
            unseen = {*block.jumps, *([number + 1] * block.falls_through)} - seen
            seen |= unseen
            stack += unseen
        return waits, written
