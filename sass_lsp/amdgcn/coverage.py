"""How much of a program was checked, and the holes in it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from sass_lsp.amdgcn import comments, gaps
from sass_lsp.amdgcn.gaps import Cause
from sass_lsp.amdgcn.origins import Origin
from sass_lsp.amdgcn.program import CALLS, ENDS, Line, Program
from sass_lsp.amdgcn.waits import waits_of
from sass_lsp.core.coverage import Coverage, Hole
from sass_lsp.core.flow import closure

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
    def __init__(self, program: Program, texts: Sequence[str], ends_the_file: bool) -> None:
        self._program, self._texts = program, texts
        self._skipped: set[int] = set()  # of the program's own instructions
        passed_over = [*(_hole(*gap) for gap in program.expansion.gaps), *self._raw_words()]
        self.holes = [*passed_over, *self._unknown_lines(), *self._lost_loads()]
        if ends_the_file and self._is_cut_off():
            last = program.lines[-1].origin if program.lines else program.expansion.labels[-1][1]
            self.holes.append(_hole(last, _CUT_OFF))
        keys, functions = program.expansion.items.keys, program.expansion.functions
        checked = len(keys) - keys.count("") - len(self._skipped)
        skipped = len(self._skipped) + sum(hole.instructions for hole in passed_over) + program.expansion.unclosed
        kernels = sum(name in program.labels for name in functions) or bool(checked + skipped)
        self.coverage = Coverage(kernels, checked, skipped)

    def _skip(self, origin: Origin, cause: Cause, indices: Iterable[int]) -> Hole:
        before = len(self._skipped)
        self._skipped.update(indices)
        return _hole(origin, cause, len(self._skipped) - before)

    def _unknown_lines(self) -> Iterator[Hole]:
        program, expansion = self._program, self._program.expansion
        doubtful = {id(line) for line in program.doubtful}
        for index, line in program.unusual:
            head = line.meaning.parsed.head
            if id(line) in doubtful:
                name = head.text if head else line.code
                cause = expansion.unseen_above(line.origin) or gaps.unknown_name(name, expansion.macros)
                yield self._skip(line.origin, cause, [index])
            elif expression := unknown_in(line):
                cause = expansion.cause_of(expression, dict(line.bindings), line.origin)
                yield self._skip(line.origin, cause, [index])

    def _reachable(self, indices: Iterable[int]) -> list[int]:
        program = self._program
        starts = [bisect_right(program.starts, index) - 1 for index in indices if index < len(program.lines)]
        return [index for block in closure(starts, program.graph.__getitem__) for index in program.blocks[block]]

    @cached_property
    def _entered(self) -> set[int]:
        program = self._program
        names = program.expansion.functions | program.expansion.exported
        return set(self._reachable([0, *(index for name in names for index in program.labels.get(name, ()))]))

    def _raw_words(self) -> Iterator[Hole]:
        """Words that nothing leads to are data."""
        program = self._program
        words = program.expansion.words
        live = self._entered.union(self._reachable(self._subroutines.values())) if words else set()
        for index in live.intersection(words):
            data = words[index]
            cause = _RAW_ON_NO_CHIP if program.chip.assumed and data else _RAW
            yield _hole(program.lines[index].origin, cause, max(1, len(data or b"") // 4))

    @cached_property
    def _subroutines(self) -> dict[int, int]:
        """By call, where it leads. A declared function waits for everything as it starts, and these need not."""
        program = self._program
        targets = {
            index: program.target(index) for index, each in enumerate(program.meanings) if each.mnemonic in CALLS
        }
        return {index: target for index, target in targets.items() if target is not None}

    def _lost_loads(self) -> Iterator[Hole]:
        program = self._program
        for index in sorted(waits_of(program).leaving):
            origin = program.lines[index].origin
            if index in self._subroutines:
                yield self._skip(origin, _CALL, self._instructions_from([self._subroutines[index]]))
            elif program.meanings[index].mnemonic not in CALLS and program.is_computed(index) and self._landings:
                yield self._skip(origin, _JUMP, self._instructions_from(self._landings))

    def _instructions_from(self, indices: Iterable[int]) -> list[int]:
        return [index for index in self._reachable(indices) if self._program.lines[index].code]

    @cached_property
    def _landings(self) -> set[int]:
        """Where in this text a computed jump may lead. With no such place, it is a return or a tail call."""
        program, counters = self._program, self._program.counters
        names = {name for index, _ in program.unusual for name in counters.names_in(index)}
        taken = {index for name in names - program.expansion.functions for index in program.labels.get(name, ())}
        orphans = {
            block.start
            for block in program.blocks
            if block.start not in self._entered and any(program.meanings[i].mnemonic not in _PADDING for i in block)
        }
        return taken | orphans | {index + 1 for index in self._subroutines}

    def _is_cut_off(self) -> bool:
        """Of a tool's listing only. What people type may be a fragment."""
        program = self._program
        marks = (comments.FUNCTION_MARK.search(text) for text in reversed(self._texts))
        mark = next(filter(None, marks), None)
        if mark is None or mark["end"] or not program.expansion.labels:
            return False
        if mark["dumped"] and any(program.branch_operand(i) and program.target(i) is None for i in program.jumps):
            return True
        mnemonics = [meaning.mnemonic for meaning in program.meanings[-_SHORTEST_PADDING:]]
        if last := next((name for name in reversed(mnemonics) if name not in ("s_nop", "")), None):
            return not last.startswith(_MAY_END_A_FUNCTION)
        return len(mnemonics) < _SHORTEST_PADDING and not program.expansion.words


def _hole(origin: Origin, cause: Cause, instructions: int = 0) -> Hole:
    return Hole((cause.origin or origin).span(), cause.text, cause.remedy, instructions)


def unknown_in(line: Line) -> str | None:
    """The expression without whose value a line's registers or waits are not known."""
    meaning = line.meaning
    if meaning.unresolved:
        return meaning.unresolved.text
    if meaning.mnemonic.startswith(_COUNTS) and meaning.encoding and not meaning.faults:
        return next((word.text for placing in meaning.encoding.placings for word, _ in placing.unknown), None)
    return None
