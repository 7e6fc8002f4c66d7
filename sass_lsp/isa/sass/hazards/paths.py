"""Walks between the setting of a barrier and the waits for it, for hovers and for the stories in messages."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from sass_lsp.analysis.dataflow import Graph, reversed_graph
from sass_lsp.base.limits import tick
from sass_lsp.isa.sass.flow import Block, reachable
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER, Effects
from sass_lsp.isa.sass.instruction import Instruction

Test = Callable[[int], bool]


class Paths:
    """Instructions are known by their index. A walk goes into a local call, and out of it to each of its callers."""

    def __init__(self, lines: Sequence[Instruction], blocks: Sequence[Block], effects: Sequence[Effects]) -> None:
        self.lines, self.blocks, self.effects = lines, blocks, effects
        self._starts = [block.start for block in blocks]

    def block_of(self, index: int) -> Block:
        return self.blocks[bisect_right(self._starts, index) - 1]

    @cached_property
    def ways_on(self) -> list[list[int]]:
        """By block, the blocks that can run next."""
        ways = [list(block.successors) for block in self.blocks]
        returns: dict[tuple[int, ...], list[int]] = {}
        for call in self.blocks:
            if call.calls and call.jumps and call.falls_through:
                if call.jumps not in returns:
                    body = sorted(reachable(self.blocks, call.jumps, into_calls=False))
                    returns[call.jumps] = [number for number in body if self.blocks[number].returns]
                for number in returns[call.jumps]:
                    ways[number].append(call.number + 1)
                if self.lines[call.end - 1].decoded.guard is None:
                    ways[call.number].pop()
        return ways

    @cached_property
    def _ways_back(self) -> Graph:
        return reversed_graph(self.ways_on)

    def after(self, index: int) -> list[int]:
        block = self.block_of(index)
        return [index + 1] if index + 1 < block.end else [self._starts[each] for each in self.ways_on[block.number]]

    def before(self, index: int) -> list[int]:
        block = self.block_of(index)
        if index > block.start:
            return [index - 1]
        return [self.blocks[each].end - 1 for each in self._ways_back[block.number]]

    def walk(
        self, starts: Iterable[int], step: Callable[[int], list[int]], stops: Test | None = None
    ) -> Iterator[tuple[int, int]]:
        """Each instruction that is reached, nearest first, with the one it was reached from. None beyond a stop."""
        seen, queue = set(), deque(starts)
        while queue:
            tick()
            source = queue.popleft()
            for index in step(source):
                if index not in seen:
                    seen.add(index)
                    yield index, source
                    if stops is None or not stops(index):
                        queue.append(index)

    def sets(self, index: int, barrier: int) -> bool:
        control = self.lines[index].control
        if barrier == WARPGROUP_BARRIER:
            return self.effects[index].ends_group
        return control is not None and barrier in (control.write_barrier, control.read_barrier)

    def count_left(self, index: int, barrier: int) -> int | None:
        """How many an instruction lets stay pending on the barrier; None if it does not wait for it."""
        control = self.lines[index].control
        if control and control.wait >> barrier & 1:
            return 0
        return min((count for each, count in self.effects[index].counted_waits if each == barrier), default=None)

    def drains(self, barrier: int) -> Test:
        return lambda index: self.count_left(index, barrier) == 0

    def setters_for(self, waiter: int, barrier: int) -> list[int]:
        reached = self.walk([waiter], self.before, self.drains(barrier))
        return sorted(index for index, _ in reached if self.sets(index, barrier))

    def waiters_for(self, setter: int, barrier: int) -> list[int]:
        reached = self.walk([setter], self.after, self.drains(barrier))
        return sorted(index for index, _ in reached if self.count_left(index, barrier) is not None)

    def between(self, earlier: int, later: int, stops: Test) -> list[int]:
        """A shortest way that passes no stop, with both ends; empty if there is none."""
        sources = {}
        for index, source in self.walk([earlier], self.after, stops):
            sources[index] = source
            if index == later:
                way = [later, source]
                while way[-1] != earlier:
                    way.append(sources[way[-1]])
                return way[::-1]
        return []

    def wrong_turn(self, way: list[int], stops: Test) -> tuple[int, int] | None:
        """A branch on the way, and where it goes, whose other side gets to the same end only past a stop."""
        forks = [(index, then) for index, then in pairwise(way) if len(self.after(index)) > 1]
        if not forks:
            return None
        # Running the first instruction again starts another story.
        unstopped = {index for index, _ in self.walk(way[-1:], self.before, lambda i: stops(i) or i == way[0])}
        unstopped = {way[-1], *(index for index in unstopped if not stops(index) and index != way[0])}
        any_way = {index for index, _ in self.walk(way[-1:], self.before, lambda index: index == way[0])} - {way[0]}
        safe = any_way - unstopped
        return next(((index, then) for index, then in forks if safe.intersection(self.after(index))), None)
