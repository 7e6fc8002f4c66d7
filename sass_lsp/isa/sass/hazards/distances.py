"""Finds each use of a recent result, and how many cycles of stall lie between the two."""

import heapq
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from sass_lsp.base.limits import tick
from sass_lsp.isa.sass.flow import Block
from sass_lsp.isa.sass.hazards.effects import Effects, exclude_each_other, register_file
from sass_lsp.isa.sass.hazards.paths import Paths
from sass_lsp.isa.sass.instruction import Instruction


class Dependency(NamedTuple):
    producer: int
    consumer: int
    register: str
    cycles: int
    before: int  # the instruction that runs just before the consumer

    def kind(self, lines: Sequence[Instruction], effects: Sequence[Effects]) -> tuple[str, str, str]:
        """What the latency depends on: the result, the role of the register, and the operation that reads it.

        `+` marks an upper half, and `@` a guard, which is needed much earlier than an operand.
        """
        producer, consumer, name = effects[self.producer], effects[self.consumer], self.register
        guard = lines[self.consumer].decoded.guard
        role = (
            "@" * (guard is not None and guard[0] == name) + register_file(name) + "+" * (name in consumer.upper_reads)
        )
        return producer.variant + "+" * (name in producer.upper_writes), role, consumer.variant_as_reader

    def rests_on_stalls(self, paths: Paths) -> bool:
        """Whether it is within a block, with no wait on the way that could be what protects it."""
        way = range(self.producer + 1, self.consumer + 1)
        if not way or self.consumer >= paths.block_of(self.producer).end:
            return False
        controls = ((paths.lines[index].control, paths.effects[index]) for index in way)
        return all(control and not control.wait and not effects.counted_waits for control, effects in controls)


# By register: who wrote it, in which cycle, and the cycle from which any use of it is safe.
_Recent = dict[str, tuple[int, int, int]]


class Distances:
    def __init__(self, paths: Paths, horizon: Callable[[str], int]) -> None:
        """`horizon` gives, for an operation's variant, the distance from which a use is of no interest."""
        self._lines, self._effects, self._blocks = paths.lines, paths.effects, paths.blocks
        self._ways_on, self._horizon = paths.ways_on, horizon

    def __iter__(self) -> Iterator[Dependency]:
        for block in self._blocks:
            recent: _Recent = {}
            now = yield from self._run(block, recent, 0, block.start, adding=True)
            yield from self._beyond(block, recent, now)

    def _beyond(self, origin: Block, recent: _Recent, now: int) -> Iterator[Dependency]:
        """Carries the block's last results into what follows, each block by its quickest way."""
        seen: set[int] = set()
        ways: list[tuple[int, int, int, _Recent]] = []
        block = origin
        while True:
            tick()
            if recent := {name: entry for name, entry in recent.items() if entry[2] > now}:
                for successor in self._ways_on[block.number]:
                    heapq.heappush(ways, (now, successor, block.end - 1, recent))
            while ways and ways[0][1] in seen:
                heapq.heappop(ways)
            if not ways:
                return
            now, number, before, recent = heapq.heappop(ways)
            seen.add(number)
            block, recent = self._blocks[number], dict(recent)
            now = yield from self._run(block, recent, now, before, adding=False)

    def _run(
        self, block: Block, recent: _Recent, now: int, before: int, adding: bool
    ) -> Generator[Dependency, None, int]:
        lines = self._lines
        last = max((entry[2] for entry in recent.values()), default=0)
        for index in range(block.start, block.end):
            if not adding and now >= last:
                break
            line, effects = lines[index], self._effects[index]
            for name in effects.reads:
                entry = recent.get(name)
                if (
                    entry
                    and entry[2] > now
                    and not exclude_each_other(lines[entry[0]].decoded.guard, line.decoded.guard)
                ):
                    yield Dependency(entry[0], index, name, now - entry[1], before)
            if effects.writes:
                horizon = self._horizon(effects.variant) if adding else 0
                for name in effects.writes:
                    recent[name] = (index, now, now + horizon)
            if effects.mnemonic == "CALL" and not block.jumps:
                recent.clear()  # a callee that is elsewhere takes any time
            # A stall of 0 drains the pipeline, and one that cannot be read may be any.
            if line.control is None or line.control.stall == 0:
                recent.clear()
            else:
                now += line.control.stall
            before = index
        return now
