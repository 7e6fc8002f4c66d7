"""Finds each use of a recent result, and how many cycles of stall lie between the two.

1  [S02]  FADD R0, R1, R2
2  [S01]  MOV R5, RZ
3  [S04]  FMUL R3, R0, R0       R0 is used 3 cycles after line 1 issues
"""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import Condition
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.registers import REGISTERS, register_file

_FOR_EVER = 1 << 12  # cycles
_ENDS_BLOCK = 1 << 20


class Dependency(NamedTuple):
    producer: int
    consumer: int
    registers: RegSet
    cycles: int
    before: int  # the instruction that runs just before the consumer

    def kinds(self, function: SassFunction) -> Iterator[tuple[str, tuple[str, str, str]]]:
        """For each register, what its latency depends on: the result, its role, and the operation that reads it.

        `+` marks an upper half, and `@` a guard, which is needed much earlier than an operand.
        """
        result, reader = function.ops[self.producer].variant, function.ops[self.consumer].variant_as_reader
        written, read = function.upper_halves(self.producer, True), function.upper_halves(self.consumer, False)
        guard = function.guards[self.consumer]
        for name in REGISTERS.names(self.registers):
            role = ("@" if guard and guard.test == name else "") + register_file(name)
            bit = REGISTERS[name]
            yield name, (f"{result}+" if bit & written else result, f"{role}+" if bit & read else role, reader)

    def rests_on_stalls(self, function: SassFunction) -> bool:
        """Whether it is within a block, with no wait on the way that could be what protects it."""
        way = range(self.producer + 1, self.consumer + 1)
        if not way or self.consumer >= function.cfg.block_of(self.producer).end:
            return False
        controls = ((function.controls[index], index in function.counted_waits) for index in way)
        return all(control and not control.wait and not is_counted for control, is_counted in controls)


def dependencies(function: SassFunction, horizons: Sequence[int]) -> Iterator[Dependency]:
    """`horizons` has for each instruction the cycles from which a use of its result is of no interest."""
    cfg, reads, writes, guards = function.cfg, function.reads, function.writes, function.guards
    stalls = _stalls(function)
    steps = list(stalls)
    for block in cfg.blocks:
        steps[block.end - 1] += _ENDS_BLOCK
    spend(2 * len(function))
    for block in (cfg.blocks[number] for number in sorted(cfg.reachable)):
        for producer in block.indices:
            horizon = horizons[producer]
            if not horizon:
                continue
            live, cycles, index = writes[producer], steps[producer], producer
            while cycles < horizon:
                index += 1
                if (used := live & reads[index]) and not _exclude_each_other(guards[producer], guards[index]):
                    yield Dependency(producer, index, used, cycles, index - 1)
                if live & writes[index] and not (live := live & ~writes[index]):
                    break
                cycles += steps[index]
            if 0 <= cycles - _ENDS_BLOCK < horizon:
                yield from _beyond(
                    function, stalls, horizon, Dependency(producer, 0, live, cycles - _ENDS_BLOCK, index)
                )


def _stalls(function: SassFunction) -> list[int]:
    """A stall of 0 drains the pipeline, one that cannot be read may be any, and so may a callee that is elsewhere."""
    stalls = [(control.stall or _FOR_EVER) if control else _FOR_EVER for control in function.controls]
    for block in function.cfg.blocks:
        if block.calls and not block.jumps:
            stalls[block.end - 1] = _FOR_EVER
    return stalls


def _beyond(function: SassFunction, stalls: Sequence[int], horizon: int, leaving: Dependency) -> Iterator[Dependency]:
    """Carries a result from the end of its block into each that follows, by the quickest way."""
    producer, _, live, cycles, before = leaving
    exits, seen = function.cfg.exits, set[int]()
    ways = sorted((cycles, start, before, live) for start in exits[before])
    while ways:
        spend(3)
        cycles, index, before, live = heapq.heappop(ways)
        if index in seen:
            continue
        seen.add(index)
        while cycles < horizon and live:
            used = live & function.reads[index]
            if used and not _exclude_each_other(function.guards[producer], function.guards[index]):
                yield Dependency(producer, index, used, cycles, before)
            live, cycles, before = live & ~function.writes[index], cycles + stalls[index], index
            if index in exits:
                for start in exits[index] if cycles < horizon and live else ():
                    heapq.heappush(ways, (cycles, start, index, live))
                break
            index += 1


def _exclude_each_other(one: Condition | None, other: Condition | None) -> bool:
    return one is not None and other is not None and one.test == other.test and one.outcome != other.outcome
