"""A region as navigation sees it: which instruction reads and writes what, in which order, and where its labels are."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from operator import or_
from typing import NamedTuple

from sass_lsp.analysis.dataflow import Graph, reversed_graph, solve_forward
from sass_lsp.base.locations import Point, Span


class Effect(Enum):
    READ = auto()
    WRITE = auto()
    MAY_WRITE = auto()  # the older value may live on, as behind a guard, or on a barrier that counts
    AWAIT = auto()  # it reads the value and ends it, before anything else in its step


class Access(NamedTuple):
    span: Span
    names: tuple[str, ...]  # one for each 32-bit register, predicate or barrier
    effect: Effect
    is_register: bool = True  # and the span is its name

    @property
    def writes(self) -> bool:
        return self.effect in (Effect.WRITE, Effect.MAY_WRITE)


class Step(NamedTuple):
    """What happens at once: an instruction, or a group that reads before it writes."""

    line: int
    accesses: Sequence[Access]
    ends: tuple[str, ...] = ()  # values that last only until it has read them


class Mention(NamedTuple):
    """A label, symbol or macro, where it is defined or used."""

    span: Span
    name: str
    defines: bool
    is_spelt: bool = True  # the span is the name, and not an address that stands for it
    is_label: bool = True


class HintKind(Enum):
    CONTROL_CODE = auto()
    VALUE = auto()
    LIVE_REGISTERS = auto()


class Hint(NamedTuple):
    point: Point
    text: str
    kind: HintKind


Place = tuple[int, Access]  # with the index of its step


@dataclass(eq=False)
class Chart:
    steps: Sequence[Step]
    starts: Sequence[int]  # the first step of each block, in rising order
    graph: Graph
    is_counted: Callable[[str], bool]  # whether a name is one of the registers that limit occupancy
    mentions: Sequence[Mention] = ()
    hints: Sequence[Hint] = ()
    starts_empty: bool = False  # no register holds a value on entry

    def at(self, point: Point) -> list[Place]:
        """Reads first."""
        found = ((index, a) for index, step in enumerate(self.steps) for a in step.accesses if a.span.touches(point))
        return sorted(found, key=lambda place: (not place[1].span.covers(point), place[1].writes))

    def writes_reaching(self, index: int, name: str) -> list[Place]:
        found = []
        for step in self._walk([index], name, backwards=True):
            found += [(step, access) for access in self._accesses(step, name) if access.writes]
        return found

    def reads_reached(self, indexes: Iterable[int], name: str) -> list[Place]:
        """An index of -1 is the entry."""
        found = []
        for step in self._walk(indexes, name, backwards=False):
            found += [(step, access) for access in self._accesses(step, name) if not access.writes]
        return found

    def _accesses(self, index: int, name: str) -> Iterator[Access]:
        return (access for access in self.steps[index].accesses if name in access.names)

    @cached_property
    def _steps_with(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            for name in {*step.ends, *(name for access in step.accesses for name in access.names)}:
                found[name].append(index)
        return found

    @cached_property
    def _blocks(self) -> list[range]:
        return [range(*ends) for ends in zip(self.starts, [*self.starts[1:], len(self.steps)], strict=False)]

    @cached_property
    def _ways_back(self) -> Graph:
        return reversed_graph(self.graph)

    def _walk(self, origins: Iterable[int], name: str, backwards: bool) -> set[int]:
        """The steps that have to do with a name, on each path up to the first that ends its value."""
        having, ways = self._steps_with[name], self._ways_back if backwards else self.graph
        stretches = []
        for origin in origins:
            block = max(0, bisect_right(self.starts, origin) - 1)
            whole = self._blocks[block]
            stretches.append((block, range(whole.start, origin) if backwards else range(origin + 1, whole.stop)))
        reached: set[int] = set()
        entered: set[int] = set()
        while stretches:
            block, stretch = stretches.pop()
            places = range(bisect_left(having, stretch.start), bisect_left(having, stretch.stop))
            for index in (having[place] for place in (reversed(places) if backwards else places)):
                effects = {access.effect for access in self._accesses(index, name)}
                is_over = index in reached or name in self.steps[index].ends or effects & {Effect.WRITE, Effect.AWAIT}
                reached.add(index)
                if is_over:
                    break
            else:
                stretches += ((other, self._blocks[other]) for other in set(ways[block]) - entered)
                entered.update(ways[block])
        return reached

    @cached_property
    def live_counts(self) -> list[int]:
        """For each step, the registers that it writes, and those whose value is still to be read."""
        bits = {name: 1 << number for number, name in enumerate(filter(self.is_counted, self._steps_with))}

        def masks(*effects: Effect) -> list[int]:
            names = ({n for a in step.accesses if a.effect in effects for n in a.names} for step in self.steps)
            return [sum(bits.get(name, 0) for name in each) for each in names]

        reads, ends, writes = masks(Effect.READ), masks(Effect.WRITE), masks(Effect.WRITE, Effect.MAY_WRITE)
        needed, held = [0] * len(self.steps), [-1] * len(self.steps)

        def backwards(block: int, live: int) -> Iterator[tuple[int, int]]:
            for index in reversed(self._blocks[block]):
                needed[index] = live = live & ~ends[index] | reads[index]
            return ((other, live) for other in self._ways_back[block])

        def forwards(block: int, written: int) -> Iterator[tuple[int, int]]:
            for index in self._blocks[block]:
                held[index] = written = written | writes[index]
            return ((other, written) for other in self.graph[block])

        solve_forward(self._ways_back, 0, backwards, or_)
        if self.starts_empty:  # else a register that only guarded instructions write would be live from the entry on
            solve_forward(self.graph, 0, forwards, or_)
        return [(live & had | written).bit_count() for live, had, written in zip(needed, held, writes, strict=True)]
