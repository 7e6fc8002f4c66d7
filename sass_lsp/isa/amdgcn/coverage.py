"""How much of a program was checked, and the holes in it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from sass_lsp.analysis.dataflow import closure
from sass_lsp.base.coverage import Coverage, Hole
from sass_lsp.isa.amdgcn.function import CALLS, ENDS, AmdgcnFunction, Instruction
from sass_lsp.isa.amdgcn.hazards.waits import waits_of
from sass_lsp.isa.amdgcn.preprocess import gaps
from sass_lsp.isa.amdgcn.preprocess.gaps import Cause
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.syntax import comments

_COUNTS = ("s_wait", "s_nop")  # their number is all that they say
_PADDING = ("s_nop", "s_code_end", "")
_SHORTEST_PADDING = 16  # NOPs
_MAY_END_A_FUNCTION = (*ENDS, *CALLS, "s_trap")

_RAW = Cause("This stands for instructions that cannot be decoded.", "write them as text")
_RAW_ON_NO_CHIP = Cause("These words cannot be decoded, as no chip is named.", "name it with --arch")
_JUMP = Cause(
    "It is not known where this jump leads, so the loads in flight are not followed into the code that it may reach.",
    "wait for them before it, or add a label's distance to s_getpc_b64 just above",
)
_CALL = Cause("The loads in flight are not followed into this subroutine.", "wait for them before the call")
_CUT_OFF = Cause("The listing ends in the middle of a function, so the rest is not checked.", "dump it again, whole")


class ProgramCoverage:
    def __init__(self, function: AmdgcnFunction, texts: Sequence[str], ends_the_file: bool) -> None:
        self._function, self._texts = function, texts
        self._skipped: set[int] = set()  # of the program's own instructions
        passed_over = [*(_hole(*gap) for gap in function.expansion.gaps), *self._raw_words()]
        self.holes = [*passed_over, *self._unknown_lines(), *self._lost_loads()]
        if ends_the_file and self._is_cut_off():
            last = function.lines[-1].origin if function.lines else function.expansion.labels[-1][1]
            self.holes.append(_hole(last, _CUT_OFF))
        keys, functions = function.expansion.items.keys, function.expansion.functions
        checked = len(keys) - keys.count("") - len(self._skipped)
        skipped = len(self._skipped) + sum(hole.instructions for hole in passed_over) + function.expansion.unclosed
        kernels = sum(name in function.labels for name in functions) or bool(checked + skipped)
        self.coverage = Coverage(kernels, checked, skipped)

    def _skip(self, origin: Origin, cause: Cause, indices: Iterable[int]) -> Hole:
        before = len(self._skipped)
        self._skipped.update(indices)
        return _hole(origin, cause, len(self._skipped) - before)

    def _unknown_lines(self) -> Iterator[Hole]:
        function, expansion = self._function, self._function.expansion
        doubtful = {id(line) for line in function.doubtful}
        for index, line in function.unusual:
            head = line.decoded.parsed.head
            if id(line) in doubtful:
                name = head.text if head else line.code
                cause = expansion.unseen_above(line.origin) or gaps.unknown_name(name, expansion.macros)
                yield self._skip(line.origin, cause, [index])
            elif expression := unknown_in(line):
                cause = expansion.cause_of(expression, dict(line.bindings), line.origin)
                yield self._skip(line.origin, cause, [index])

    def _reachable(self, indices: Iterable[int]) -> list[int]:
        function = self._function
        starts = [bisect_right(function.starts, index) - 1 for index in indices if index < len(function.lines)]
        return [index for block in closure(starts, function.graph.__getitem__) for index in function.blocks[block]]

    @cached_property
    def _entered(self) -> set[int]:
        function = self._function
        names = function.expansion.functions | function.expansion.exported
        return set(self._reachable([0, *(index for name in names for index in function.labels.get(name, ()))]))

    def _raw_words(self) -> Iterator[Hole]:
        """Words that nothing leads to are data."""
        function = self._function
        words = function.expansion.words
        live = self._entered.union(self._reachable(self._subroutines.values())) if words else set()
        for index in live.intersection(words):
            data = words[index]
            cause = _RAW_ON_NO_CHIP if function.chip.assumed and data else _RAW
            yield _hole(function.lines[index].origin, cause, max(1, len(data or b"") // 4))

    @cached_property
    def _subroutines(self) -> dict[int, int]:
        """By call, where it leads. A declared function waits for everything as it starts, and these need not."""
        function = self._function
        targets = {
            index: function.target(index) for index, each in enumerate(function.decoded_all) if each.mnemonic in CALLS
        }
        return {index: target for index, target in targets.items() if target is not None}

    def _lost_loads(self) -> Iterator[Hole]:
        function = self._function
        for index in sorted(waits_of(function).leaving):
            origin = function.lines[index].origin
            if index in self._subroutines:
                yield self._skip(origin, _CALL, self._instructions_from([self._subroutines[index]]))
            elif function.decoded_all[index].mnemonic not in CALLS and function.is_computed(index) and self._landings:
                yield self._skip(origin, _JUMP, self._instructions_from(self._landings))

    def _instructions_from(self, indices: Iterable[int]) -> list[int]:
        return [index for index in self._reachable(indices) if self._function.lines[index].code]

    @cached_property
    def _landings(self) -> set[int]:
        """Where in this text a computed jump may lead. With no such place, it is a return or a tail call."""
        function, counters = self._function, self._function.counters
        names = {name for index, _ in function.unusual for name in counters.names_in(index)}
        taken = {index for name in names - function.expansion.functions for index in function.labels.get(name, ())}
        orphans = {
            block.start
            for block in function.blocks
            if block.start not in self._entered and any(function.decoded_all[i].mnemonic not in _PADDING for i in block)
        }
        return taken | orphans | {index + 1 for index in self._subroutines}

    def _is_cut_off(self) -> bool:
        """Of a tool's listing only. What people type may be a fragment."""
        function = self._function
        marks = (comments.FUNCTION_MARK.search(text) for text in reversed(self._texts))
        mark = next(filter(None, marks), None)
        if mark is None or mark["end"] or not function.expansion.labels:
            return False
        if mark["dumped"] and any(function.branch_operand(i) and function.target(i) is None for i in function.jumps):
            return True
        mnemonics = [decoded.mnemonic for decoded in function.decoded_all[-_SHORTEST_PADDING:]]
        if last := next((name for name in reversed(mnemonics) if name not in ("s_nop", "")), None):
            return not last.startswith(_MAY_END_A_FUNCTION)
        return len(mnemonics) < _SHORTEST_PADDING and not function.expansion.words


def _hole(origin: Origin, cause: Cause, instructions: int = 0) -> Hole:
    return Hole((cause.origin or origin).span(), cause.text, cause.remedy, instructions)


def unknown_in(line: Instruction) -> str | None:
    """The expression without whose value a line's registers or waits are not known."""
    decoded = line.decoded
    if decoded.unresolved:
        return decoded.unresolved.text
    if decoded.mnemonic.startswith(_COUNTS) and decoded.encoding and not decoded.faults:
        return next((word.text for match in decoded.encoding.matches for word, _ in match.unknown), None)
    return None
