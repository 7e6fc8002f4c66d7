"""Rules out paths that contradict an unchanged condition (a dataflow state that is split into cases).

    1  if c: load R0
    2  ...                    overall R0 may be pending, but not in the case that c is false
    3  if c: wait
    4  use R0                 the edge that skips the wait assumes that case, so nothing is pending

Beside its overall value, a state has one for each condition that tells more. Each condition is followed on its own,
so the cost grows with their number, and not with the number of paths.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from itertools import islice
from operator import or_
from typing import Generic, NamedTuple, TypeVar

from sass_lsp.analysis.dataflow import solve
from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import Block, Condition
from sass_lsp.ir.function import Function
from sass_lsp.ir.registers import EVERYTHING, RegSet

Value = TypeVar("Value")

_MOST_CASES = 32
_MOST_CONDITIONS = 2000  # in one function


class Cases(NamedTuple, Generic[Value]):
    overall: Value
    given: Mapping[Condition, Value | None]  # None if the condition cannot hold here. A missing one tells nothing.


class Lattice(NamedTuple, Generic[Value]):
    """Of values that say what may be so: `join` is their union, and `meet` their intersection."""

    join: Callable[[Value, Value], Value]
    meet: Callable[[Value, Value], Value]

    def merged(self, one: Cases[Value], other: Cases[Value]) -> Cases[Value]:
        """Where two paths come together."""
        overall, given = self.join(one.overall, other.overall), dict[Condition, Value | None]()
        spend(2 + 2 * len(one.given) + len(other.given))
        for condition in {**one.given, **other.given}:
            mine, theirs = one.given.get(condition, one.overall), other.given.get(condition, other.overall)
            value = theirs if mine is None else mine if theirs is None else self.join(mine, theirs)
            if value != overall:
                given[condition] = value
        return Cases(overall, given)

    def assuming(self, state: Cases[Value], conditions: Iterable[Condition]) -> Cases[Value] | None:
        """On an edge where these hold. None if they cannot."""
        for condition in conditions:
            value = state.given.get(condition, state.overall)
            if value is None:
                return None
            given = dict(state.given)
            if given.pop(condition, None) is not None:
                met = ((other, None if own is None else self.meet(own, value)) for other, own in given.items())
                given = {other: own for other, own in met if own != value}
            given[condition.negated] = None
            state = Cases(value, given)
        return state

    def leaving(self, block: Block, state: Cases[Value]) -> tuple[Cases[Value] | None, Cases[Value] | None]:
        """The states if the branch at the block's end is taken, and if it is not."""
        branch = block.branch
        runs_on = block.falls_through and branch.is_conditional
        return self.assuming(state, branch.if_taken), self.assuming(state, branch.if_not_taken) if runs_on else None


def unaffected(given: Mapping[Condition, Value], written: RegSet) -> dict[Condition, Value]:
    return {condition: value for condition, value in given.items() if not condition.registers & written}


def solve_by_cases(
    function: Function, start: Value, transfer: Callable[[Block, Value], Value], lattice: Lattice[Value]
) -> dict[int, Cases[Value]]:
    """Solves a forward problem on the paths that can be taken. A block's last transfer is of its overall value."""
    cfg, written = function.cfg, function.analysis(_written_by_block)
    bits, live = _live_tests(function)

    def by_cases(number: int, state: Cases[Value]) -> Iterator[tuple[int, Cases[Value]]]:
        block, kept = cfg.blocks[number], unaffected(state.given, written[number])
        given = {condition: None if value is None else transfer(block, value) for condition, value in kept.items()}
        overall = transfer(block, state.overall)
        met = (
            (condition, None if value is None else lattice.meet(value, overall)) for condition, value in given.items()
        )
        taken, not_taken = lattice.leaving(block, Cases(overall, {key: own for key, own in met if own != overall}))
        spend(4 * len(given))
        for successor in cfg.successors[number]:
            is_next = successor == number + 1
            is_taken = successor in block.jumps or not is_next or block.returns or (block.calls and not block.jumps)
            for leaving in (taken if is_taken else None, not_taken if is_next else None):
                if leaving:
                    wanted = (each for each in leaving.given.items() if bits.get(each[0].test, 0) & live[successor])
                    yield successor, Cases(leaving.overall, dict(islice(wanted, _MOST_CASES)))

    return solve(cfg.order, dict.fromkeys(cfg.roots, Cases(start, {})), by_cases, lattice.merged)


def _written_by_block(function: Function) -> list[RegSet]:
    cfg = function.cfg
    written = [EVERYTHING if b.leads_elsewhere else reduce(or_, function.writes[b.start : b.end]) for b in cfg.blocks]
    for index in function.unknown:
        written[cfg.number_of(index)] = EVERYTHING
    return written


def _live_tests(function: Function) -> tuple[dict[object, int], dict[int, int]]:
    """A bit for each test, and by block those that may be made again unchanged. Only these are worth following."""
    cfg, written = function.cfg, function.analysis(_written_by_block)
    conditions = (condition for branch in function.branches.values() for condition in branch.if_taken)
    registers = dict(islice({each.test: each.registers for each in conditions}.items(), _MOST_CONDITIONS))
    bits: dict[object, int] = {test: 1 << number for number, test in enumerate(registers)}
    by_registers: dict[RegSet, int] = {}
    for test, own in registers.items():
        by_registers[own] = by_registers.get(own, 0) | bits[test]
    spend(len(cfg.blocks) * (1 + len(by_registers) // 16))
    kills = [sum(tests for own, tests in by_registers.items() if own & each) for each in written]
    live: dict[int, int] = {}

    def transfer(number: int, later: int) -> Iterator[tuple[int, int]]:
        made = sum({bits.get(condition.test, 0) for condition in cfg.blocks[number].branch.if_taken})
        live[number] = (later | made) & ~kills[number]
        return ((predecessor, live[number]) for predecessor in cfg.predecessors[number])

    solve(cfg.order[::-1], dict.fromkeys(cfg.order, 0), transfer, or_)
    return bits, live
