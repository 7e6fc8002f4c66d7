"""One open amdgcn file behind the Source protocol."""

from sass_lsp.amdgcn import completion, hover, renaming
from sass_lsp.amdgcn.analysis import Analysis, analysis_of
from sass_lsp.amdgcn.chart import chart_of
from sass_lsp.amdgcn.includes import Flattened
from sass_lsp.amdgcn.outline import Outline, could_be_skipped
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.chart import Chart
from sass_lsp.core.coverage import Verdict
from sass_lsp.core.findings import Point, Span
from sass_lsp.core.language import Card, ChipInUse, Completion, Region, Setup, Signature
from sass_lsp.core.outline import Outlined
from sass_lsp.core.renaming import Renamable


class AmdgcnSource(Outlined):
    _outline: Outline

    def __init__(self, lines: list[str], setup: Setup) -> None:
        self._lines, self._setup = lines, setup
        self._outline = Outline(lines, setup)

    def check(self, region: Region) -> Verdict:
        return analysis_of(region).verdict()

    def chart(self, region: Region, lines: range | None = None) -> Chart:
        program = analysis_of(region).program
        return chart_of(program, region, lines) if program else Chart([], [], [], bool)

    def chip_at(self, line: int) -> ChipInUse:
        name = self._outline.context_at(line).chip or analysis_of(self.region_at(line)).chip.name
        return ChipInUse(name, self._outline.stated_chip(line) is not None)

    def comment_opener(self) -> str | None:
        return ";"

    def _program(self, line: int, alone: bool = False) -> Program | None:
        """`alone` asks for no other instruction than this line's."""
        if alone and self._outline.context_at(line).chip:
            program = Analysis(self._outline.excerpt(line)).program
            if not (program and any(map(could_be_skipped, program.expansion.macros))):
                return program
        return analysis_of(self.region_at(line)).program

    def hover(self, point: Point) -> Card | None:
        needs_others = "wait" in self._lines[point.line].lower() or self._outline.may_be_a_call(point.line)
        program = self._program(point.line, alone=not needs_others)
        return hover.card_at(program, point) if program else None

    def origins(self, point: Point) -> list[Span]:
        return []  # the chart has all that amdgcn refers to

    def renamable(self, point: Point) -> Renamable | None:
        return renaming.renamable(Flattened(self._lines, self._setup.path, self._setup.environment), point)

    def complete(self, point: Point) -> list[Completion]:
        program = self._program(point.line, alone="branch" not in self._lines[point.line])
        return completion.complete(program.table, program.expansion, self._lines[point.line], point) if program else []

    def signatures(self, point: Point) -> list[Signature]:
        program, before = self._program(point.line, alone=True), self._lines[point.line][: point.column]
        return completion.signatures(program.table, program.expansion, before) if program else []
