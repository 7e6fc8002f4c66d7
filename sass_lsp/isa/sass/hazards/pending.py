"""Numbers what a kernel's instructions leave in flight, so that a set of those things is one integer.

A *fact* is one instruction's result, which is yet to be written, or its sources, which are yet to be read.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sass_lsp.base.limits import require_room_for, tick
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.flow import Block, implied_guards
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER, Effects, effects_of, register_file
from sass_lsp.isa.sass.hazards.timing import NO_ORDER, Timing
from sass_lsp.isa.sass.instruction import Instruction

# A block-wide barrier orders these accesses, so by then they have read their sources.
_READ_BEFORE_SYNC = ("LDS", "STS", "LD", "ST")
_MOST_FACTS_LOOKED_AT = 32
_WARPGROUP = "warpgroup"  # the unit and the queue of HGMMA and its kin


Guard = tuple[str, bool]  # a predicate, and a value of it


class Fact(NamedTuple):
    instruction: int
    is_result: bool


class _Flight(NamedTuple):
    """What an instruction leaves in flight. A unit or queue of None is not known, and so may be any."""

    results: tuple[str, ...]
    sources: tuple[str, ...]
    unit: str | None
    queue: str | None


class Issue(NamedTuple):
    """What issuing one instruction does to the sets of facts."""

    starts: int
    counts: tuple[tuple[int, int], ...]  # each barrier that it counts up, and the facts that have ended when it is down
    follows: int  # facts that end before it writes, so that it may overwrite their registers
    ahead: tuple[int, int]  # the facts that a read barrier on it would cover, and those that a write barrier would
    excluded_by: tuple[Guard, ...]  # if one of these holds, it did not run


@cache
def _flights_on(timing: Timing) -> Callable[[Instruction], _Flight | None]:
    def flight_of(line: Instruction) -> _Flight | None:
        effects, control = effects_of(line.decoded), line.control
        if control is None or (effects.operation in timing.fixed and not effects.is_warpgroup_mma):
            return None
        return _flight(effects, timing, control.write_barrier < BARRIER_COUNT, control.read_barrier < BARRIER_COUNT)

    return flight_of


@lru_cache(maxsize=60_000)
def _flight(effects: Effects, timing: Timing, write_barrier: bool, read_barrier: bool) -> _Flight | None:
    operation = effects.operation
    if effects.is_warpgroup_mma:
        sources = tuple(name for name in effects.reads if register_file(name) == "R" and name not in effects.writes)
        return _Flight(effects.writes, sources, _WARPGROUP, _WARPGROUP)
    results = effects.writes if write_barrier or operation in timing.variable else ()
    results = tuple(name for name in results if name not in effects.ready_when_read)
    # A read barrier shows that the writer expects a late read, even of an operation that compilers seldom emit.
    assumed = "R" if read_barrier else ""
    files = {
        file for file in map(register_file, effects.reads) if file == assumed or timing.reads_late(operation, file)
    }
    sources = tuple(name for name in effects.reads if register_file(name) in files)
    if not (results or sources or write_barrier or read_barrier or operation in timing.queues):
        return None
    # What has no result is in no unit, and what has no source is in no queue, unless compilers say otherwise.
    unit = timing.units.get(operation, None if effects.writes or effects.reads else NO_ORDER)
    return _Flight(results, sources, unit, timing.queues.get(operation, None if effects.reads else unit))


class Facts:
    def __init__(
        self, function: SassFunction, blocks: Sequence[Block], effects: Sequence[Effects], timing: Timing
    ) -> None:
        self.all: list[Fact] = []
        self._registers: list[int] = []  # by fact
        self.writing: dict[str, int] = defaultdict(int)  # by register
        self.reading: dict[str, int] = defaultdict(int)
        # By barrier, the facts that it is known to cover. It covers more by the benefit of the doubt.
        self.surely_covered = [0] * (WARPGROUP_BARRIER + 1)
        self._lines, self._effects = function.instructions, effects
        self._by_unit: dict[str | None, int] = defaultdict(int)
        self._by_queue: dict[str | None, int] = defaultdict(int)
        flights = {index: flight for index, flight in enumerate(function.each(_flights_on(timing))) if flight}
        require_room_for(2 * len(flights), len(blocks))
        starts = {index: self._add(index, flight) for index, flight in flights.items()}
        self.of_warpgroup = self._by_unit[_WARPGROUP] | self._by_queue[_WARPGROUP]
        self.ended_by_sync = sum(
            1 << number
            for number, fact in enumerate(self.all)
            if not fact.is_result and effects[fact.instruction].mnemonic in _READ_BEFORE_SYNC
        )
        for queue in {None, *timing.synced_queues}:
            self.ended_by_sync |= self._by_queue[queue]
        self._global_loads = 0
        if timing.global_loads_overwrite_in_order:
            results = (
                1 << number
                for number, fact in enumerate(self.all)
                if fact.is_result and effects[fact.instruction].mnemonic == "LDG"
            )
            self._global_loads = sum(results)
        self._implied = dict(implied_guards(function, blocks, flights) if self.all else ())
        self._ahead = {groups: self._find_ahead(*groups) for groups in {flight[2:] for flight in flights.values()}}
        self.issues = {index: self._issue(index, flight, starts[index]) for index, flight in flights.items()}

    def registers_of(self, facts: int) -> int:
        """At least those that the facts are about, as a bit mask."""
        if facts.bit_count() > _MOST_FACTS_LOOKED_AT:
            return -1
        registers = 0
        while facts:
            number = facts.bit_length() - 1
            registers |= self._registers[number]
            facts ^= 1 << number
        return registers

    def _add(self, index: int, flight: _Flight) -> int:
        first, effects = len(self.all), self._effects[index]
        for is_result, names in ((True, flight.results), (False, flight.sources)):
            if names:
                fact = 1 << len(self.all)
                self.all.append(Fact(index, is_result))
                self._registers.append(effects.write_set | (0 if is_result else effects.read_set))
                for name in names:
                    (self.writing if is_result else self.reading)[name] |= fact
                if is_result:
                    self._by_unit[flight.unit] |= fact
                else:
                    self._by_queue[flight.queue] |= fact
                    if flight.results:  # what has delivered its result has read its sources
                        self._by_unit[flight.unit] |= fact
                    for name in effects.ready_when_read:
                        self.writing[name] |= fact
        return (1 << len(self.all)) - (1 << first)

    def _issue(self, index: int, flight: _Flight, starts: int) -> Issue:
        line = self._lines[index]
        control = line.control
        assert control
        tick()
        both, sources = self._ahead[flight.unit, flight.queue]
        own_sources = starts & self._by_queue[flight.queue]
        ahead = (_with(sources, own_sources), _with(both, starts))
        barriers = (control.read_barrier, control.write_barrier)
        counts = [(barrier, facts) for barrier, facts in zip(barriers, ahead, strict=True) if barrier < BARRIER_COUNT]
        if self._effects[index].ends_group:
            counts.append((WARPGROUP_BARRIER, self.of_warpgroup))
        groups = ((flight.unit, self._by_unit), (flight.queue, self._by_queue))
        certain = reduce(or_, (by_group[group] for group, by_group in groups if group is not None), starts)
        for barrier, facts in counts:
            self.surely_covered[barrier] |= facts & certain
        holding = filter(None, (line.decoded.guard, *self._implied.get(index, ())))
        loads = self._global_loads if starts & self._global_loads else 0
        follows = _with(both, loads) if flight.results else 0
        return Issue(starts, tuple(counts), follows, ahead, tuple((name, not value) for name, value in holding))

    def _find_ahead(self, unit: str | None, queue: str | None) -> tuple[int, int]:
        """All the facts that are dealt with in order with those of an instruction, and the sources among them."""
        if unit == _WARPGROUP:
            return self.of_warpgroup, self._by_queue[queue]
        sources = _in_order_with(queue, self._by_queue)
        return _in_order_with(unit, self._by_unit) | sources, sources


def _with(facts: int, more: int) -> int:
    """The same object if that adds nothing. A copy for each instruction would take memory by the square."""
    return facts if facts & more == more else facts | more


def _in_order_with(group: str | None, by_group: dict[str | None, int]) -> int:
    if group == NO_ORDER:
        return 0
    return sum(
        facts
        for other, facts in by_group.items()
        if other not in (NO_ORDER, _WARPGROUP) and (None in (group, other) or group == other)
    )
