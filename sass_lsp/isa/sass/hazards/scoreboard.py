"""Follows each pending access along every path until something waits for it, and finds what comes too early.

1  [B------:W2]  LDG.E R2, [R4.64]      its result is pending, and a wait for barrier 2 would end it
2  [B------:W-]  FADD R0, R2, R3        a hazard: read after write, mended by barrier 2
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import and_, or_
from typing import NamedTuple

from sass_lsp.analysis.dataflow import solve
from sass_lsp.analysis.path_conditions import Cases, Lattice, unaffected
from sass_lsp.base.bits import set_bits
from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import Block, Condition
from sass_lsp.ir.graph import closure
from sass_lsp.ir.opinfo import Flow
from sass_lsp.ir.registers import EVERYTHING, RegSet
from sass_lsp.isa.sass.control.code import ALL_BARRIERS, BARRIER_COUNT, WARPGROUP_BARRIER
from sass_lsp.isa.sass.encoding.decoded import names_of
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.implications import implied_by_guards
from sass_lsp.isa.sass.hazards.latencies import Conflict
from sass_lsp.isa.sass.hazards.pending import Issue, PendingAccesses
from sass_lsp.isa.sass.ops import UNREADABLE
from sass_lsp.isa.sass.registers import PREDICATES, REGISTERS

_BARRIERS_IN = [set_bits(mask) for mask in range(ALL_BARRIERS + 1)]
_SETS = Lattice[int](or_, and_)

_Given = Mapping[Condition, int | None]


class Hazard(NamedTuple):
    conflict: Conflict
    register: str
    earlier: int  # the instruction that is still in flight
    later: int
    barrier: int | None  # one whose wait would be enough


class _State(NamedTuple):
    pending: Cases[int]
    survivors: list[int]  # for each possible wait, the accesses that it would leave pending; never changed in place

    def narrowed(self, pending: Cases[int]) -> "_State":
        if pending.overall == self.pending.overall:
            return _State(pending, self.survivors)
        return _State(pending, [each & pending.overall for each in self.survivors])


def _join(one: _State, other: _State) -> _State:
    return _State(_SETS.merged(one.pending, other.pending), list(map(or_, one.survivors, other.survivors)))


def _within(pending: int, given: _Given) -> Cases[int]:
    """Without the cases that tell nothing."""
    cases = ((condition, own and own & pending) for condition, own in given.items())
    return Cases(pending, {condition: own for condition, own in cases if own != pending})


class Scoreboard:
    def __init__(self, function: SassFunction) -> None:
        self._function, self._cfg, self._accesses = function, function.cfg, PendingAccesses(function)
        # A barrier has one set of survivors for each count that a DEPBAR of this kernel may leave pending.
        depths = [1] * (WARPGROUP_BARRIER + 1)
        for barrier, count in (wait for waits in function.counted_waits.values() for wait in waits):
            depths[barrier] = max(depths[barrier], count + 1)
        self._first = [0, *accumulate(depths)]
        self._empty = _State(Cases(0, {}), [0] * self._first[-1])
        self._at_call: dict[int, _State] = {}
        self._at_return: dict[int, _State] = {}
        self._implied: dict[int, list[Condition]] = {}
        self._calls_of_return: dict[int, list[int]] = defaultdict(list)
        self._of_callee: dict[tuple[int, ...], int] = {}
        self._found: dict[int, list[Hazard]] = {}  # by a block's last run, which starts from its final state
        self.pending_at_end: dict[int, bool] = {}
        self.hazards: list[Hazard] = []
        if self._accesses.all:
            self._is_eventful = self._eventful()
            self._link_calls()
            self._solve()
        # Implications only ever rule hazards out, so correct code is spared their cost.
        if any(function.guards[each.earlier] for each in self.hazards):
            self._implied = implied_by_guards(function)
            if self._implied:
                self._solve()

    def _solve(self) -> None:
        for earlier in (self._at_call, self._at_return, self._found, self.pending_at_end):
            earlier.clear()
        solve(self._cfg.order, dict.fromkeys(self._starts(), self._empty), self._transfer, _join)
        self.hazards = [hazard for number in sorted(self._found) for hazard in self._found[number]]

    def _starts(self) -> list[int]:
        """A jump that lists no targets may land on any label, and then no branch before that tells what holds there."""
        function, cfg = self._function, self._cfg
        blocks = [cfg.blocks[number] for number in cfg.order]
        if not any(block.branch.flow is Flow.INDIRECT_JUMP and not block.jumps for block in blocks):
            return cfg.roots
        labelled = {cfg.number_of(index) for index in function.labels.values() if index < len(function)}
        labelled.update(target for block in blocks for target in block.jumps)  # cuobjdump prints no labels
        return [*cfg.roots, *sorted(labelled & cfg.reachable)]

    def _eventful(self) -> list[bool]:
        """By instruction, whether it changes the state even if it touches no busy register."""
        function = self._function
        is_eventful = [control is None or control.wait != 0 for control in function.controls]
        barriers = function.where(lambda op: op.is_barrier)
        for index in (*self._accesses.issues, *function.counted_waits, *function.unknown, *barriers):
            is_eventful[index] = True
        return is_eventful

    def _link_calls(self) -> None:
        cfg, issues = self._cfg, self._accesses.issues
        for call, returns in cfg.returns_of_call.items():
            for number in returns:
                self._calls_of_return[number].append(call)
            if (callee := cfg.blocks[call].jumps) not in self._of_callee:
                body = closure(callee, lambda number: (*cfg.local_successors[number], *cfg.blocks[number].jumps))
                indices = [index for number in body for index in cfg.blocks[number].indices]
                spend(len(indices) // 4)
                self._of_callee[callee] = sum(issues[index].starts for index in indices if index in issues)

    def _transfer(self, number: int, state: _State) -> Iterator[tuple[int, _State]]:
        block = self._cfg.blocks[number]
        self._found[number] = []
        state = self._run(block, state, self._found[number])
        self.pending_at_end[number] = bool(state.pending.overall)
        if_taken, if_not_taken = _SETS.leaving(block, state.pending)
        if if_taken:
            taken = state.narrowed(if_taken)
            for successor in block.jumps:
                yield successor, taken
            if number in self._cfg.returns_of_call:
                self._at_call[number] = taken
                yield from self._returning([number], self._cfg.returns_of_call[number])
            elif block.returns:
                self._at_return[number] = taken
                yield from self._returning(self._calls_of_return[number], [number])
            elif block.calls and block.falls_through:  # a callee that is elsewhere may wait for anything
                yield number + 1, self._empty
        if if_not_taken:
            yield number + 1, state.narrowed(if_not_taken)

    def _returning(self, calls: Iterable[int], returns: Sequence[int]) -> Iterator[tuple[int, _State]]:
        """Of what is pending at a return, a caller gets its own and the callee's, and nothing of other callers."""
        for call in filter(self._at_call.__contains__, calls):
            kept = self._at_call[call].pending.overall | self._of_callee[self._cfg.blocks[call].jumps]
            for state in (self._at_return[number] for number in returns if number in self._at_return):
                spend(10)
                yield call + 1, state.narrowed(_within(state.pending.overall & kept, state.pending.given))

    def _run(self, block: Block, state: _State, found: list[Hazard]) -> _State:
        """An instruction waits first, then reads and writes, and then counts its own barriers up."""
        (pending, given), survivors = state.pending, state.survivors
        function, accesses, first, is_eventful = self._function, self._accesses, self._first, self._is_eventful
        reads, writes, issues = function.reads, function.writes, accesses.issues
        # No fewer than the registers that pending accesses are yet to write, and to read. They shrink when looked at.
        being_written, being_read = (accesses.written, accesses.read) if pending else (0, 0)
        busy, events = being_written | being_read | PREDICATES, 0
        for index in range(block.start, block.end):
            read, written = reads[index], writes[index]
            if not (is_eventful[index] or read & being_written or written & busy):
                continue
            events += 1
            control, op, issue = function.controls[index], function.ops[index], issues.get(index)
            if control is None or op is UNREADABLE:
                pending = 0  # what cannot be read may wait for anything
            else:
                for barrier in _BARRIERS_IN[control.wait]:
                    pending &= survivors[first[barrier]]
                if op.is_counted_wait:
                    for barrier, count in function.counted_waits.get(index, ()):
                        pending &= survivors[first[barrier] + count]
            if not pending:
                being_written = being_read = 0
            elif (read | written) & being_written or written & being_read:
                if op.is_warpgroup_mma:  # products chain on an accumulator
                    read &= ~written
                early, idle = self._touching(pending, accesses.writing, read & being_written)
                overwritten, also_idle = self._touching(pending, accesses.writing, written & being_written)
                needed, unread = self._touching(pending, accesses.reading, written & being_read)
                being_written, being_read = being_written & ~(idle | also_idle), being_read & ~unread
                if early := early | ((overwritten | needed) & ~issue.follows if issue else overwritten | needed):
                    guard = function.guards[index]
                    if early & (possible := given.get(guard, pending) or 0 if guard else pending):
                        pending = self._judge(index, pending, possible, survivors, found)
            if op.is_barrier:
                pending &= ~accesses.ended_by_barrier
            if issue:
                guard = function.guards[index]
                needs = (guard, *self._implied.get(index, ())) if guard else ()
                given = _with_issue(given, pending, issue.starts, needs)
                pending, survivors = pending | issue.starts, self._counted_up(survivors, issue)
                being_written, being_read = being_written | issue.written, being_read | issue.read
            if given and (written & PREDICATES or index in function.unknown):
                given = unaffected(given, EVERYTHING if index in function.unknown else written)
            busy = being_written | being_read | PREDICATES
        spend(
            10
            + len(given)
            + (block.end - block.start) // 4
            + events * (3 + len(first) // 16 + len(accesses.all) // 4000)
        )
        return _State(_within(pending, given), [each & pending for each in survivors])

    def _touching(self, pending: int, by_bit: list[int], registers: RegSet) -> tuple[int, RegSet]:
        """The pending accesses of these registers, and the registers that have none."""
        touching = idle = 0
        for bit in self._accesses.bits[registers]:
            if own := pending & by_bit[bit]:
                touching |= own
            else:
                idle |= 1 << bit
        return touching, idle

    def _counted_up(self, survivors: list[int], issue: Issue) -> list[int]:
        starts = issue.starts
        survivors = [each | starts for each in survivors]
        for barrier, ended in issue.counts:
            first = self._first[barrier]
            for wait in range(self._first[barrier + 1] - 1, first, -1):
                survivors[wait] &= survivors[wait - 1]
            survivors[first] &= ~ended
        return survivors

    def _judge(self, index: int, pending: int, possible: int, survivors: list[int], found: list[Hazard]) -> int:
        """Returns what is pending afterwards. One cause gives one finding, so it goes on as if each were mended."""
        function, accesses, issue = self._function, self._accesses, self._accesses.issues.get(index)
        decoded, written = function.instructions[index].decoded, function.writes[index]
        chained = accesses.of_warpgroup if function.ops[index].is_warpgroup_mma else 0
        in_order = issue.follows if issue else 0
        for conflict, uses, own, by_bit, exempt in (
            (Conflict.READ_AFTER_WRITE, decoded.reads, function.reads[index], accesses.writing, chained),
            (Conflict.WRITE_AFTER_WRITE, decoded.writes, written, accesses.writing, in_order),
            (Conflict.WRITE_AFTER_READ, decoded.writes, written, accesses.reading, in_order),
        ):
            for name in (name for name in names_of(uses) if name in REGISTERS and REGISTERS[name] & own):
                # Products chain on an accumulator, but one cannot take another's result as a factor.
                suspects = possible & ~exempt if REGISTERS[name] & written or not chained else possible
                while early := pending & suspects & by_bit[REGISTERS[name].bit_length() - 1]:
                    spend(30 + early.bit_count() * (1 + len(accesses.all) // 4000))
                    number = self._nearest(early, index)
                    barrier = self._barrier_for(number, survivors)
                    found.append(Hazard(conflict, name, accesses.all[number].instruction, index, barrier))
                    pending &= ~(1 << number) & self._left_by_mending(number, barrier, survivors)
        return pending

    def _left_by_mending(self, number: int, barrier: int | None, survivors: list[int]) -> int:
        if barrier is not None:
            return survivors[self._first[barrier]]
        index, is_result = self._accesses.all[number]
        return ~(self._accesses.issues[index].ahead[is_result] & (1 << number) - 1)

    def _nearest(self, accesses: int, later: int) -> int:
        numbers = set_bits(accesses)
        return next((each for each in reversed(numbers) if self._accesses.all[each].instruction < later), numbers[-1])

    def _barrier_for(self, number: int, survivors: Sequence[int]) -> int | None:
        """Its own if it has one, or else that of a later instruction which ends after it."""
        index, is_result = self._accesses.all[number]
        control = self._function.controls[index]
        assert control
        own = [control.write_barrier] if is_result else [control.read_barrier, control.write_barrier]
        others = (barrier for barrier, covered in enumerate(self._accesses.surely_covered) if covered >> number & 1)
        candidates = [*(barrier for barrier in own if barrier < BARRIER_COUNT), *others]
        return next((barrier for barrier in candidates if not survivors[self._first[barrier]] >> number & 1), None)


def _with_issue(given: _Given, pending: int, starts: int, needs: Sequence[Condition]) -> _Given:
    """A guarded instruction starts nothing in the case that its guard is false, or anything that the guard implies."""
    if not given and not needs:
        return given
    issued = {condition: None if own is None else own | starts for condition, own in given.items()}
    for condition in needs:
        if (unissued := given.get(condition.negated, pending)) is not None:
            issued[condition.negated] = unissued & ~starts
    return issued
