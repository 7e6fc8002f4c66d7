"""Plants faults in the control codes of a compiled SASS kernel, and says which of them are certainly faults.

The verdict does not come from the checker. It is a witness: one path, followed instruction by instruction, from an
unguarded instruction that sets a barrier to an unguarded access of its register, with nothing between that could help.
"""

import copy
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sass_lsp.core.bits import set_bits
from sass_lsp.sass.control import BARRIER_COUNT, NO_BARRIER, Control
from sass_lsp.sass.flow import blocks_of
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import names_of

KINDS = ("drop a wait", "drop a barrier", "swap barriers", "cut a stall", "move above a wait")

_EACH_KIND = 3
_LONGEST_WITNESS = 600
# The shortest latency of any chip, and the operations for which it is well known.
_LEAST_LATENCY = 4
_PLAIN_ARITHMETIC = ("FADD", "FMUL", "FFMA", "IMAD", "IADD3", "LOP3", "SHF", "LEA", "ISETP", "FSETP", "SEL", "FSEL")


class Mutation(NamedTuple):
    kernel: Kernel
    line: int
    name: str
    reach: str  # of the witness: in a block, across blocks or round a loop; empty if there is none


def _control(line: Line) -> Control:
    assert line.control
    return line.control


def _mnemonic(line: Line) -> str:
    return line.statement.mnemonic.text if line.statement else ""


def _name(line: Line) -> str:
    return line.statement.name if line.statement else ""


def _barriers(line: Line) -> set[int]:
    return {_control(line).write_barrier, _control(line).read_barrier} - {NO_BARRIER}


class Mutator:
    def __init__(self, kernel: Kernel, source: random.Random) -> None:
        self._kernel, self._source, self._lines = kernel, source, kernel.instructions
        blocks = blocks_of(kernel)
        self._leaders = {block.start for block in blocks}
        # No witness goes through a call.
        self._next = {b.end - 1: [] if b.calls else [blocks[each].start for each in b.successors] for b in blocks}

    def mutations(self, kind: str) -> Iterator[Mutation]:
        makers = dict(zip(KINDS, (self._no_wait, self._no_barrier, self._swap, self._cut, self._move), strict=True))
        made = 0
        places = range(len(self._lines) - 1)
        for index in self._source.sample(places, len(places)):
            if made < _EACH_KIND and (changed := makers[kind](index, _control(self._lines[index]))):
                made += 1
                kernel = copy.copy(self._kernel)
                kernel.instructions = [changed.get(place, line) for place, line in enumerate(self._lines)]
                reach = (
                    self._stall_witness(kernel.instructions, index)
                    if kind == "cut a stall"
                    else self._witness(kernel.instructions, changed)
                )
                yield Mutation(kernel, self._lines[index].number, _mnemonic(self._lines[index]), reach)

    def _with(self, index: int, control: Control) -> dict[int, Line]:
        return {index: replace(self._lines[index], control=control)}

    def _no_wait(self, index: int, control: Control) -> dict[int, Line]:
        if not control.wait:
            return {}
        return self._with(
            index, control._replace(wait=control.wait & ~(1 << self._source.choice(set_bits(control.wait))))
        )

    def _no_barrier(self, index: int, control: Control) -> dict[int, Line]:
        return self._renumbered(index, control, [NO_BARRIER])

    def _swap(self, index: int, control: Control) -> dict[int, Line]:
        return self._renumbered(index, control, sorted(set(range(BARRIER_COUNT)) - _barriers(self._lines[index])))

    def _renumbered(self, index: int, control: Control, numbers: list[int]) -> dict[int, Line]:
        number = self._source.choice(numbers)
        changed = [control._replace(write_barrier=number)] * (control.write_barrier != NO_BARRIER)
        changed += [control._replace(read_barrier=number)] * (control.read_barrier != NO_BARRIER)
        return self._with(index, self._source.choice(changed)) if changed else {}

    def _cut(self, index: int, control: Control) -> dict[int, Line]:
        return (
            self._with(index, control._replace(stall=self._source.randrange(1, control.stall)))
            if control.stall > 1
            else {}
        )

    def _move(self, index: int, control: Control) -> dict[int, Line]:
        """Swaps a waiting instruction with the next, if neither jumps and neither depends on the other."""
        first, second = self._lines[index : index + 2]
        if not control.wait or index + 1 in self._leaders or index + 1 in self._next:
            return {}
        (reads, writes), (later_reads, later_writes) = (
            (set(names_of(line.meaning.reads)), set(names_of(line.meaning.writes))) for line in (first, second)
        )
        return (
            {} if writes & (later_reads | later_writes) or reads & later_writes else {index: second, index + 1: first}
        )

    def _stall_witness(self, lines: list[Line], cut: int) -> str:
        for producer in range(max(0, cut - _LEAST_LATENCY), cut + 1):
            written, cycles = set(names_of(lines[producer].meaning.writes)), 0
            if _mnemonic(lines[producer]) not in _PLAIN_ARITHMETIC or lines[producer].meaning.guard:
                continue
            for index in range(producer + 1, len(lines)):
                cycles += _control(lines[index - 1]).stall or _LEAST_LATENCY
                if cycles >= _LEAST_LATENCY or index - 1 in self._next or _control(lines[index]).wait:
                    break
                is_plain = _mnemonic(lines[index]) in _PLAIN_ARITHMETIC and ".WIDE" not in _name(lines[producer])
                if index > cut and is_plain and written.intersection(names_of(lines[index].meaning.reads)):
                    return "in a block"
                written -= set(names_of(lines[index].meaning.writes))
        return ""

    def _witness(self, lines: list[Line], changed: dict[int, Line]) -> str:
        """Only for instructions that the compiler gave a barrier, which is the proof that they need one."""
        affected = {
            barrier
            for index in changed
            for barrier in (*_barriers(self._lines[index]), *set_bits(_control(self._lines[index]).wait))
        }
        for index, original in enumerate(self._lines):
            if (
                _barriers(original) & affected
                and original.meaning.guard is None
                and (len(changed) == 1 or index not in changed)
            ):
                control, meaning = _control(original), original.meaning
                results = set(names_of(meaning.writes)) if control.write_barrier != NO_BARRIER else set()
                sources = (
                    {name for name in names_of(meaning.reads) if name[0] == "R"}
                    if control.read_barrier != NO_BARRIER
                    else set()
                )
                for is_result, names in ((True, results), (False, sources - results)):
                    if names and (reach := self._unprotected(lines, index, names, is_result)):
                        return reach
        return ""

    def _unprotected(self, lines: list[Line], start: int, names: set[str], is_result: bool) -> str:
        """Any later instruction with a barrier may be in order with it, so a wait for one of those ends the path."""
        own = _control(lines[start])
        helping = sum(
            1 << barrier for barrier in ({own.write_barrier} - {NO_BARRIER} if is_result else _barriers(lines[start]))
        )
        paths, seen = [(start, helping, "in a block")], set[int]()
        while paths and len(seen) < _LONGEST_WITNESS:
            index, helping, reach = paths.pop()
            for after in self._next.get(index, [index + 1]):
                line = lines[after]
                if after in seen or _control(line).wait & helping or "BAR" in _name(line):
                    continue
                seen.add(after)
                way = (
                    "round a loop"
                    if after <= index or reach == "round a loop"
                    else "across blocks"
                    if index in self._next
                    else reach
                )
                reads, writes = set(names_of(line.meaning.reads)), set(names_of(line.meaning.writes))
                if names & (reads | writes if is_result else writes):
                    # What overwrites it may be in order with it too, unless it is plain arithmetic.
                    if line.meaning.guard is None and (
                        (is_result and names & reads) or _mnemonic(line) in _PLAIN_ARITHMETIC
                    ):
                        return way
                    continue
                may_follow = not is_result or _mnemonic(lines[start]) != "LDG"  # a global load may return at any time
                paths.append((after, helping | sum(1 << barrier for barrier in _barriers(line)) * may_follow, way))
        return ""
