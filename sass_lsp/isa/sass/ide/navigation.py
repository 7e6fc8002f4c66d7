"""A kernel's registers, barriers and labels, for navigation."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count

from sass_lsp.base.bits import set_bits
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.sequences import Memo
from sass_lsp.ir.function import Accesses
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.def_use import Access, DefUse, Hint, HintKind, Mention
from sass_lsp.isa.frontend import Region
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, BRACKETED, WARPGROUP_BARRIER, Notation
from sass_lsp.isa.sass.encoding.encoder import takes_label
from sass_lsp.isa.sass.encoding.estimated_slots import estimated_slots
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.barriers import barrier_accesses
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.registers import REGISTERS
from sass_lsp.isa.sass.syntax import statement as kinds

_BARRIERS = REGISTERS.size  # their first bit


class SassDefUse(DefUse):
    function: SassFunction

    def __init__(self, function: SassFunction, region: Region) -> None:
        self.function, self._region = function, region
        # Convergence barriers, and a source's own names for registers, get their bits as they are met.
        free = count(_BARRIERS + WARPGROUP_BARRIER + 1)
        self._bits = Memo[str, RegSet](lambda name: REGISTERS[name] if name in REGISTERS else 1 << next(free))

    @cached_property
    def accesses(self) -> Accesses:
        function = self.function
        columns = zip(function.accesses, function.analysis(barrier_accesses), strict=True)
        reads, writes, kills = ([own | bits << _BARRIERS for own, bits in zip(*each, strict=True)] for each in columns)
        converging = (i for i, own in enumerate(function.templates) if own.statement and "B" in own.statement.pattern)
        for index in (*function.irregular, *converging):
            for access in self._registers(index):
                (writes if access.writes else reads)[index] |= access.values
                kills[index] |= access.values if access.writes and not function.guards[index] else 0
        return Accesses(reads, writes, kills)

    def near(self, lines: range) -> list[int]:
        """The second half of a word stands below its instruction."""
        first, end = (bisect_left(self.function.lines, line) for line in (lines.start, lines.stop))
        return list(range(max(0, first - 1), end))

    def accesses_of(self, index: int) -> list[Access]:
        return [*self._registers(index), *_barriers(self.function.instructions[index])]

    def _registers(self, index: int) -> Iterator[Access]:
        line = self.function.instructions[index]
        decoded, statement = line.decoded, line.statement
        if statement is None:
            return
        reads, writes = (decoded.reads, decoded.writes) if decoded.has_slots else estimated_slots(statement)
        for uses, is_write in ((reads, False), (writes, True)):
            for use in uses:
                values = sum(map(self._bits.__getitem__, use.names))
                if not is_write or values & self.function.writes[index] or not decoded.has_slots:
                    yield Access(line.span(use.token), values, is_write, use.token != statement.mnemonic)
        for place, (atom, token) in enumerate(zip(statement.atoms(), statement.atom_tokens(), strict=True)):
            if atom.kind == "B":
                is_set = place == 0 and decoded.listed_op.sets_convergence_barrier
                yield Access(line.span(token), self._bits[atom.text.upper()], is_set)

    def hints(self, lines: range) -> Iterator[Hint]:
        for line in map(self.function.instructions.__getitem__, self.near(lines)):
            text = self._region.lines[line.number - self._region.start]
            if line.notation is Notation.HEX:
                yield Hint(Point(line.number, len(text) - len(text.lstrip())), str(line.control), HintKind.CONTROL_CODE)
            if line.columns and line.statement:
                for atom, span in zip(
                    line.statement.atoms(), map(line.span, line.statement.atom_tokens()), strict=True
                ):
                    if atom.kind == "R" and text[span.start : span.end] != atom.text:
                        yield Hint(Point(line.number, span.end), f"= {atom.text}", HintKind.VALUE)

    def mentions(self, lines: range | None) -> Iterator[Mention]:
        function = self.function
        for span, name in function.defined_labels:
            if span == function.label_spans[name] or name[-1:] != "#":
                yield Mention(span, name, defines=True, is_spelt=span.end - span.start == len(name))
        indices = sorted({*function.with_targets, *function.irregular}) if lines is None else self.near(lines)
        for line in map(function.instructions.__getitem__, indices):
            yield from _references(function, line)


def _barrier(span: Span, barriers: Iterable[int], writes: bool) -> Access:
    return Access(span, sum(1 << _BARRIERS + number for number in barriers), writes, is_register=False)


def _barriers(line: Instruction) -> Iterator[Access]:
    control, statement = line.control, line.statement
    if statement is None:
        return
    if control and control.wait:
        span, barriers = _field(line, "wait"), set_bits(control.wait)
        if line.notation in BRACKETED:  # each has a place of its own
            for number in barriers:
                yield _barrier(Span(span.line, span.start + 1 + number, span.start + 2 + number), [number], False)
        else:
            yield _barrier(span, barriers, writes=False)
    for number, _ in line.decoded.counted_waits:
        yield _barrier(line.span(statement.token_of_operand(0)), [number], writes=False)
    named = {"read barrier": control.read_barrier, "write barrier": control.write_barrier} if control else {}
    for name, number in named.items():
        if number < BARRIER_COUNT:
            yield _barrier(_field(line, name), [number], writes=True)
    if line.decoded.op.ends_group:
        yield _barrier(line.span(statement.token_of_operand(len(statement.operands) - 1)), [WARPGROUP_BARRIER], True)


def _field(line: Instruction, name: str) -> Span:
    return line.dumped_spans[1] if line.notation is Notation.HEX else line.control_span(name)


def _references(function: SassFunction, line: Instruction) -> Iterator[Mention]:
    statement = line.statement
    for index, atom in enumerate(statement.atoms() if statement else ()):
        assert statement
        if isinstance(atom.value, str) and atom.value in function.labels:
            span = line.span(statement.atom_tokens()[index])
            start = span.start + atom.text.find(atom.value)
            yield Mention(Span(span.line, start, start + len(atom.value)), atom.value, defines=False)
        elif (
            atom.kind == kinds.INTEGER and is_target(line, index) and (found := function.target(atom.value)) is not None
        ):
            name, target = f"address {atom.value:#x}", function.instructions[found]
            if target.statement:
                yield Mention(line.span(statement.atom_tokens()[index]), name, defines=False, is_spelt=False)
                yield Mention(target.span(target.statement.mnemonic), name, defines=True, is_spelt=False)


def is_target(line: Instruction, atom: int) -> bool:
    encoding = line.decoded.encoding
    if encoding and encoding.form:
        return takes_label(encoding.form, atom)
    return line.decoded.listed_op.has_target_without_table
