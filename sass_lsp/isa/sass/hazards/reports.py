"""Sorts the scoreboard's hazards by their cause, and words what the rules' reports have in common."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from sass_lsp.base.findings import Edit, Fix, Related
from sass_lsp.base.locations import Span
from sass_lsp.base.rules import Report
from sass_lsp.isa.sass.control.code import Notation
from sass_lsp.isa.sass.control.respell import high_half, spell_field
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards import fixes
from sass_lsp.isa.sass.hazards.analysis import Analysis, analysis_of
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER
from sass_lsp.isa.sass.hazards.scoreboard import Access, Hazard
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax import statement as kinds

# Each story costs a walk through the kernel. Past this many, the findings come without their path.
_MOST_STEPS = 500_000
_PHRASES = {
    Access.READ_AFTER_WRITE: ("read", "written"),
    Access.WRITE_AFTER_WRITE: ("overwritten", "written"),
    Access.WRITE_AFTER_READ: ("overwritten", "read"),
}


class Cause(Enum):
    NO_WAIT = auto()
    NO_BARRIER = auto()
    WEAK_COUNT = auto()
    WARPGROUP = auto()


def register_span(line: Instruction, register: str, written: bool) -> Span:
    return line.span(
        next(use.word for use in (line.decoded.writes if written else line.decoded.reads) if register in use.names)
    )


class Story:
    def __init__(self, analysis: Analysis, hazard: Hazard, in_detail: bool) -> None:
        self.analysis, self.hazard, self.in_detail = analysis, hazard, in_detail
        self.access, self.barrier = hazard.access, hazard.barrier
        self.earlier, self.later = analysis.lines[hazard.earlier], analysis.lines[hazard.later]

    def _drains(self, index: int) -> bool:
        return self.barrier is not None and self.analysis.paths.count_left(index, self.barrier) == 0

    @cached_property
    def _way(self) -> list[int]:
        return (
            self.analysis.paths.between(self.hazard.earlier, self.hazard.later, self._drains) if self.in_detail else []
        )

    @cached_property
    def weak_wait(self) -> tuple[int, int] | None:
        """The last DEPBAR on the way, and how many were counted up between the earlier instruction and it."""
        paths, barrier, found, setters = self.analysis.paths, self.barrier, None, 0
        for index in self._way[:-1] if barrier is not None else ():
            assert barrier is not None
            if setters and paths.count_left(index, barrier):
                found = (index, setters - 1)
            setters += paths.sets(index, barrier)
        return found

    @property
    def cause(self) -> Cause:
        if self.analysis.effects[self.hazard.earlier].is_warpgroup_mma:
            return Cause.WARPGROUP
        return Cause.NO_BARRIER if self.barrier is None else Cause.WEAK_COUNT if self.weak_wait else Cause.NO_WAIT

    def _path(self) -> tuple[str, tuple[Related, ...]]:
        lines, way = self.analysis.lines, self._way
        turn = self.analysis.paths.wrong_turn(way, self._drains)
        if turn is None and self.hazard.later <= self.hazard.earlier:
            turn = next(((index, then) for index, then in pairwise(way) if then <= index), None)
        if turn is None:
            return "", ()
        branch, then = lines[turn[0]], turn[1]
        assert branch.statement
        if len(self.analysis.paths.after(turn[0])) > 2 or self.analysis.paths.block_of(turn[0]).returns:
            going = f"goes to line {lines[then].number + 1}"
        else:
            going = "is not taken" if then == turn[0] + 1 else "loops back" if then <= turn[0] else "is taken"
        where = Related(branch.span(branch.statement.name_token), f"on the faulty path, this {going}")
        return f", when the branch on line {branch.number + 1} {going}", (where,)

    def report(self, advice: str, help_text: str = "", fix: Fix | None = None, *more: Related) -> Report:
        register, (access, pending) = self.hazard.register, _PHRASES[self.access]
        earlier, (path, branch) = self.analysis.name(self.hazard.earlier), self._path()
        under = "" if self.barrier in (None, WARPGROUP_BARRIER) else f", under barrier {self.barrier}"
        origin = Related(
            register_span(self.earlier, register, pending == "written"), f"{register} is {pending} here{under}"
        )
        return Report(
            register_span(self.later, register, access != "read"),
            f"{register} is {access} before {earlier} has {pending} it{path}: {advice}.",
            help_text,
            (origin, *more, *branch),
            fix=fix,
        )

    def asking_for_wait(self) -> Report:
        later, barrier = self.later, self.barrier
        assert later.control and later.notation and barrier is not None
        control = later.control._replace(wait=later.control.wait | _barriers_needed(self.analysis)[self.hazard.later])
        if later.notation is Notation.HEX and later.dumped is not None:
            spelling = f"its second hex comment becomes 0x{high_half(later.dumped, control)}"
        else:
            spelling = spell_field("wait", control, later.notation)
        help_text = f"add barrier {barrier} to this line's wait mask: {spelling}"
        return self.report(
            f"wait for barrier {barrier}", help_text, fixes.add_wait(self.analysis, self.hazard.later, barrier)
        )

    def _count_for_all_uses(self, depbar: int, barrier: int) -> int:
        """The count that also serves the other uses up to the next wait, which this finding stands for."""
        paths, effects = self.analysis.paths, self.analysis.effects

        def waits(index: int) -> bool:
            return paths.count_left(index, barrier) is not None

        uses = [effects[index] for index, _ in paths.walk([depbar], paths.after, waits) if not waits(index)]
        touched = {name for use in uses if not use.is_warpgroup_mma for name in (*use.reads, *use.writes)}
        younger = 0
        for index in reversed(self._way[1 : self._way.index(depbar, 1)]):
            if paths.sets(index, barrier):
                if touched.intersection(effects[index].writes):
                    return younger
                younger += 1
        assert self.weak_wait
        return self.weak_wait[1]

    def asking_for_lower_count(self) -> Report:
        assert self.weak_wait and self.barrier is not None
        index = self.weak_wait[0]
        younger = self._count_for_all_uses(index, self.barrier)
        line = self.analysis.lines[index]
        assert line.statement
        atoms = zip(line.statement.atoms(), line.statement.atom_tokens(), strict=True)
        span = line.span(next(word for atom, word in atoms if atom.kind == kinds.INTEGER))
        left = self.analysis.paths.count_left(index, self.barrier)
        advice = f"{self.analysis.name(index)} lets {left} stay pending, and must let at most {younger}"
        # In a dump the count is in the hex as well, and a wait is the smaller change.
        if line.dumped is None:
            fix: Fix | None = Fix(
                f"Lower the count on line {line.number + 1} to {younger}", (Edit(span, hex(younger)),)
            )
        else:
            fix = (
                None
                if self.barrier == WARPGROUP_BARRIER
                else fixes.add_wait(self.analysis, self.hazard.later, self.barrier)
            )
        return self.report(advice, "", fix, Related(span, "this count is too high"))


@lru_cache(maxsize=1)
def _barriers_needed(analysis: Analysis) -> dict[int, int]:
    needed: dict[int, int] = {}
    for hazard in analysis.scoreboard.hazards:
        if hazard.barrier is not None and hazard.barrier != WARPGROUP_BARRIER:
            needed[hazard.later] = needed.get(hazard.later, 0) | 1 << hazard.barrier
    return needed


@lru_cache(maxsize=1)
def _all_stories(analysis: Analysis) -> list[Story]:
    detailed = _MOST_STEPS // max(1, len(analysis.lines))
    return [Story(analysis, hazard, number < detailed) for number, hazard in enumerate(analysis.scoreboard.hazards)]


def stories(function: SassFunction, cause: Cause, access: Access | None = None) -> Iterator[Story]:
    return (
        story
        for story in _all_stories(analysis_of(function))
        if story.cause is cause and access in (None, story.access)
    )
