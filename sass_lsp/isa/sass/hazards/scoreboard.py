"""Follows each fact along every path until something waits for it, and finds the accesses that come too early."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from sass_lsp.analysis.dataflow import solve_forward
from sass_lsp.base.bits import set_bits
from sass_lsp.base.limits import tick
from sass_lsp.isa.sass.control.code import ALL_BARRIERS, BARRIER_COUNT
from sass_lsp.isa.sass.flow import Block, reachable
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER, effects_of
from sass_lsp.isa.sass.hazards.paths import Paths
from sass_lsp.isa.sass.hazards.pending import Facts, Guard, Issue
from sass_lsp.isa.sass.instruction import Instruction

_BARRIERS_IN = [set_bits(mask) for mask in range(ALL_BARRIERS + 1)]


class Access(Enum):
    READ_AFTER_WRITE = auto()
    WRITE_AFTER_WRITE = auto()
    WRITE_AFTER_READ = auto()


class Hazard(NamedTuple):
    access: Access
    register: str
    earlier: int  # the instruction that is still in flight
    later: int
    barrier: int | None  # one whose wait would be enough


class _State(NamedTuple):
    pending: int
    survivors: tuple[int, ...]  # for each possible wait, the facts that it would leave pending
    absent: dict[Guard, int]  # the facts that are not pending if a predicate has this value; never changed in place

    def keeping(self, facts: int) -> "_State":
        return _State(self.pending & facts, self.survivors, self.absent)

    def given(self, guard: Guard | None) -> "_State":
        """The state on a path where the guard holds."""
        if guard is None or not self.pending:
            return self
        pending = self.pending & ~self.absent.get(guard, 0)
        return _State(pending, self.survivors, self.absent | {(guard[0], not guard[1]): pending})


def _join(one: _State, other: _State) -> _State:
    """Also drops the bits of facts that are not pending, which the transfer leaves behind in the other sets."""
    if not other.pending:
        return one
    arriving = other.pending
    survivors = [mine | theirs & arriving for mine, theirs in zip(one.survivors, other.survivors, strict=True)]
    if not one.pending:
        absent = {guard: facts for guard, theirs in other.absent.items() if (facts := theirs & arriving)}
        return _State(arriving, tuple(survivors), absent)
    pending = one.pending | other.pending
    absent = {
        guard: facts
        for guard in one.absent.keys() | other.absent.keys()
        if (
            facts := pending & (one.absent.get(guard, 0) | ~one.pending) & (other.absent.get(guard, 0) | ~other.pending)
        )
    }
    return _State(pending, tuple(survivors), absent)


def _concerns(line: Instruction) -> int:
    """The registers through which pending facts can bear on an instruction. All, if it changes more than those."""
    effects, control = effects_of(line.decoded), line.control
    if control is None or line.statement is None or control.wait or effects.counted_waits or effects.synchronises:
        return -1
    return -1 if any("P" in name for name in effects.writes) else effects.read_set | effects.write_set


class Scoreboard:
    def __init__(self, function: SassFunction, paths: Paths, facts: Facts) -> None:
        lines, blocks, effects = paths.lines, paths.blocks, paths.effects
        self._lines, self._blocks, self._effects, self._facts = lines, blocks, effects, facts
        self._concerns = function.each(_concerns)
        # A barrier has one set of survivors for each count that a DEPBAR of this kernel may leave pending.
        depths = [1] * (WARPGROUP_BARRIER + 1)
        for barrier, count in (wait for each in set(effects) for wait in each.counted_waits):
            depths[barrier] = max(depths[barrier], count + 1)
        self._first = [0, *accumulate(depths)]
        self._empty = _State(0, (0,) * self._first[-1], {})
        self._at_call: dict[int, _State] = {}
        self._at_return: dict[int, _State] = {}
        self._calls_of_return: dict[int, list[int]] = defaultdict(list)
        self._returns_of_call: dict[int, list[int]] = {}
        self._callee_facts: dict[int, int] = {}
        self._link_calls()
        # Each run of a block replaces these, and its last run starts from its final state.
        self._found: list[list[Hazard]] = [[]] * len(blocks)
        self.pending_at_end: list[bool] = [False] * len(blocks)
        if facts.all:
            solve_forward([block.successors for block in blocks], self._empty, self._transfer, _join)
        self.hazards = [hazard for found in self._found for hazard in found]

    def _link_calls(self) -> None:
        callees: dict[tuple[int, ...], tuple[list[int], int]] = {}
        for call in self._blocks:
            if call.calls and call.jumps and call.falls_through:
                if call.jumps not in callees:
                    body = sorted(reachable(self._blocks, call.jumps, into_calls=False))
                    returns = [number for number in body if self._blocks[number].returns]
                    callees[call.jumps] = (returns, sum(map(self._facts_in, reachable(self._blocks, call.jumps))))
                self._returns_of_call[call.number], self._callee_facts[call.number] = callees[call.jumps]
                for number in self._returns_of_call[call.number]:
                    self._calls_of_return[number].append(call.number)

    def _facts_in(self, number: int) -> int:
        block, issues = self._blocks[number], self._facts.issues
        return sum(issues[index].starts for index in range(block.start, block.end) if index in issues)

    def _transfer(self, number: int, state: _State) -> Iterator[tuple[int, _State]]:
        block = self._blocks[number]
        self._found[number] = []
        state = self._run(block, state, self._found[number])
        self.pending_at_end[number] = bool(state.pending)
        guard = self._lines[block.end - 1].decoded.guard
        taken = state.given(guard)
        for successor in block.jumps:
            yield successor, taken
        if number in self._returns_of_call:
            self._at_call[number] = taken
            yield from self._returning([number], self._returns_of_call[number])
        elif block.returns:
            self._at_return[number] = taken
            yield from self._returning(self._calls_of_return[number], [number])
        # A callee that is elsewhere may wait for anything, so nothing passes a call but by way of a return.
        if block.falls_through and (guard or not block.calls):
            if guard and (block.guard_decides or block.calls):
                state = state.given((guard[0], not guard[1]))
            yield number + 1, state

    def _returning(self, calls: list[int], returns: list[int]) -> Iterator[tuple[int, _State]]:
        """Of what is pending at a return, a caller gets its own and the callee's, and nothing of other callers."""
        for call in filter(self._at_call.__contains__, calls):
            for number in filter(self._at_return.__contains__, returns):
                yield call + 1, self._at_return[number].keeping(self._at_call[call].pending | self._callee_facts[call])

    def _run(self, block: Block, state: _State, found: list[Hazard]) -> _State:
        """An instruction waits first, then reads and writes, and then counts its own barriers up."""
        pending, survivors, absent = state.pending, list(state.survivors), dict(state.absent)
        facts = self._facts
        issues, writing, reading = facts.issues, facts.writing, facts.reading
        concerns, busy = self._concerns, facts.registers_of(pending)
        for index in range(block.start, block.end):
            if not concerns[index] & busy and index not in issues:
                continue  # the other sets only speak of what is pending
            issue, before = issues.get(index), pending
            line, effects = self._lines[index], self._effects[index]
            control = line.control
            if control is None or line.decoded.parsed.statement is None:
                pending = 0  # what cannot be read may wait for anything
            elif control.wait or effects.counted_waits:
                for barrier in _BARRIERS_IN[control.wait]:
                    pending &= survivors[self._first[barrier]]
                for barrier, count in effects.counted_waits:
                    pending &= survivors[self._first[barrier] + count]
            if pending:
                touched = 0
                for name in effects.reads:
                    if name in writing:
                        touched |= pending & writing[name]
                for name in effects.writes:
                    touched |= pending & writing.get(name, 0) | pending & reading.get(name, 0)
                if touched:
                    pending = self._judge(index, _State(pending, tuple(survivors), absent), issue, found)
            else:
                absent = {}
            if effects.synchronises:
                pending &= ~facts.ended_by_sync
            if issue:
                pending |= issue.starts
                for guard in absent:
                    absent[guard] &= ~issue.starts
                for guard in issue.excluded_by:
                    absent[guard] = absent.get(guard, 0) | issue.starts
                survivors = [survivor | issue.starts for survivor in survivors]
                for barrier, ended in issue.counts:
                    first = self._first[barrier]
                    for wait in range(self._first[barrier + 1] - 1, first, -1):
                        survivors[wait] &= survivors[wait - 1]
                    survivors[first] &= ~ended
            for name in effects.writes if absent else ():
                if "P" in name:
                    absent.pop((name, True), None)
                    absent.pop((name, False), None)
            if pending != before:
                busy = busy | facts.registers_of(issue.starts) if issue else facts.registers_of(pending)
        return _State(pending, tuple(survivors), absent)

    def _judge(self, index: int, state: _State, issue: Issue | None, found: list[Hazard]) -> int:
        """Returns what is pending afterwards. One cause gives one finding, so it goes on as if each were mended."""
        facts, effects, pending = self._facts, self._effects[index], state.pending
        guard = self._lines[index].decoded.guard
        harmless = state.absent.get(guard, 0) if guard else 0
        chained = facts.of_warpgroup if effects.is_warpgroup_mma else 0
        in_order = issue.follows if issue else 0
        accesses = (
            (Access.READ_AFTER_WRITE, effects.reads, facts.writing, chained),
            (Access.WRITE_AFTER_WRITE, effects.writes, facts.writing, in_order),
            (Access.WRITE_AFTER_READ, effects.writes, facts.reading, in_order),
        )
        for access, names, by_register, exempt in accesses:
            for name in names:
                # Products chain on an accumulator, but one cannot take another's result as a factor.
                spared = harmless | (exempt if name in effects.writes or not chained else 0)
                while early := pending & by_register.get(name, 0) & ~spared:
                    tick()
                    fact = self._nearest(early, index)
                    barrier = self._barrier_for(fact, state.survivors)
                    found.append(Hazard(access, name, facts.all[fact].instruction, index, barrier))
                    pending &= ~(1 << fact) & self._left_by_mending(fact, barrier, state)
        return pending

    def _left_by_mending(self, fact: int, barrier: int | None, state: _State) -> int:
        if barrier is not None:
            return state.survivors[self._first[barrier]]
        index, is_result = self._facts.all[fact]
        return ~(self._facts.issues[index].ahead[is_result] & (1 << fact) - 1)

    def _nearest(self, facts: int, later: int) -> int:
        numbers = set_bits(facts)
        return next((fact for fact in reversed(numbers) if self._facts.all[fact].instruction < later), numbers[-1])

    def _barrier_for(self, fact: int, survivors: Sequence[int]) -> int | None:
        """Its own if it has one, or else that of a later instruction which ends after it."""
        index, is_result = self._facts.all[fact]
        control = self._lines[index].control
        assert control
        own = [control.write_barrier] if is_result else [control.read_barrier, control.write_barrier]
        others = (barrier for barrier, facts in enumerate(self._facts.surely_covered) if facts >> fact & 1)
        candidates = [*(barrier for barrier in own if barrier < BARRIER_COUNT), *others]
        return next((barrier for barrier in candidates if not survivors[self._first[barrier]] >> fact & 1), None)
