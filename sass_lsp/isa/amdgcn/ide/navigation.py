"""A function's registers, counters, labels, symbols and macros, for navigation."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from sass_lsp.base.locations import Point, Span
from sass_lsp.ir.function import Accesses
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import counters
from sass_lsp.isa.amdgcn.instruction import Instruction
from sass_lsp.isa.def_use import Access, DefUse, Hint, HintKind, Mention

_NAME = re.compile(r"(?<![\w.$@\\])[A-Za-z_.$][\w.$]*")


class AmdgcnDefUse(DefUse):
    function: AmdgcnFunction

    def __init__(self, function: AmdgcnFunction) -> None:
        self.function = function
        first = registers.LDS << 1
        self._counters: dict[str, RegSet] = {name: first << n for n, name in enumerate(counters.limits(function.table))}

    @cached_property
    def accesses(self) -> Accesses:
        """A counter is written by what it counts, and read by a wait. A wait for 0 kills it."""
        reads, writes, kills = (list(column) for column in self.function.accesses)
        for index, decoded in enumerate(self.function.decoded):
            for counter, count in decoded.waits:
                reads[index] |= self._counters[counter]
                kills[index] |= 0 if count else self._counters[counter]
            for counted in decoded.counts:
                writes[index] |= self._counters[counted.counter]
        return Accesses(reads, writes, kills)

    def accesses_of(self, index: int) -> Iterator[Access]:
        line = self.function.instructions[index]
        for counter, _ in line.decoded.waits:
            yield Access(line.origin.span(), self._counters[counter], writes=False, is_register=False)
        for register, token, writes in line.decoded.uses:
            # Every vector instruction reads exec, which would make that the thing under each mnemonic.
            if register.mask and (token or writes or not register.mask & registers.EXEC):
                is_spelt = token is not None and line.origin.is_exact
                yield Access(
                    line.span(token), register.mask, writes, is_spelt and "[" not in (token.text if token else "")
                )
                if token and is_spelt and "[" in token.text:  # the symbols in the brackets keep their own colour
                    file = token._replace(end=token.start + max(1, token.text.index("[")))
                    yield Access(line.span(file), register.mask, writes)
        for counted in line.decoded.counts:
            yield Access(line.span(), self._counters[counted.counter], writes=True, is_register=False)

    def hints(self, lines: range) -> Iterator[Hint]:
        for index in self.near(lines):
            line = self.function.instructions[index]
            if line.bindings and self.function.runs_of_line[line.origin.line] == 1:
                yield from _hints(line)

    def mentions(self, lines: range | None) -> Iterator[Mention]:
        yield from _names(self.function, lines)
        if lines is None:
            yield from _unnamed_targets(self.function)


def _hints(line: Instruction) -> Iterator[Hint]:
    spelt = {
        use.token: use.register for use in line.decoded.uses if use.token and line.bindings and line.origin.is_exact
    }
    for token, register in spelt.items():
        if re.search(r"\[.*[A-Za-z_]", token.text):
            yield Hint(Point(line.origin.line, line.span(token).end), f"= {register._replace(half='')}", HintKind.VALUE)


def _names(function: AmdgcnFunction, numbers: range | None) -> Iterator[Mention]:
    expansion = function.expansion
    labels = {label.text for label, _, _ in expansion.labels}
    defined = {
        origin.span(token) for token, origin, _ in (*expansion.labels, *expansion.assignments) if origin.is_exact
    }
    defined.update(expansion.macro_spans.values())
    known = {*labels, *expansion.macro_spans, *expansion.macros, *(token.text for token, _, _ in expansion.assignments)}
    written = expansion.items.written
    first, end = (0, len(written.numbers))
    if numbers is not None:
        first, end = (bisect_left(written.numbers, number) for number in (numbers.start, numbers.stop))
    for code, (number, column, *_), _ in written.texts[first:end]:
        for name in _NAME.finditer(code):
            if name[0] in known:
                span = Span(number, column + name.start(), column + name.end())
                is_in_body = (
                    name[0] in labels and code[name.end() : name.end() + 1] == ":" and not code[: name.start()].strip()
                )
                yield Mention(span, name[0], span in defined or is_in_body, is_label=name[0] in labels)


def _unnamed_targets(function: AmdgcnFunction) -> Iterator[Mention]:
    """Of branches by distance, and to numbered labels."""
    for index, branch in function.branches.items():
        place = function.decoded[index].target
        if (
            place is not None
            and place not in function.targets.labels
            and branch.targets
            and branch.targets[0] < len(function)
        ):
            line, name = function.instructions[index], f"instruction {branch.targets[0]}"
            if operand := line.decoded.target_operand:
                yield Mention(line.span(operand.token), name, defines=False, is_spelt=False)
                yield Mention(function.instructions[branch.targets[0]].span(), name, defines=True, is_spelt=False)
