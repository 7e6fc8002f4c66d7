"""One open amdgcn file behind the Source protocol."""

from sass_lsp.amdgcn import completion, hover
from sass_lsp.amdgcn.analysis import Analysis, analysis_of
from sass_lsp.amdgcn.chart import chart_of
from sass_lsp.amdgcn.outline import Outline
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.chart import Chart
from sass_lsp.core.findings import Finding, Point, Span
from sass_lsp.core.language import Card, ChipInUse, Completion, Region, Setup, Signature
from sass_lsp.core.outline import Outlined


class AmdgcnSource(Outlined):
    _outline: Outline

    def __init__(self, lines: list[str], setup: Setup) -> None:
        self._lines = lines
        self._outline = Outline(lines, setup)

    def check(self, region: Region) -> list[Finding]:
        return analysis_of(region).findings()

    def chart(self, region: Region) -> Chart:
        program = analysis_of(region).program
        return chart_of(program, region) if program else Chart([], [], [], bool)

    def chip_at(self, line: int) -> ChipInUse:
        name = self._outline.context_at(line).chip or analysis_of(self.region_at(line)).chip.name
        return ChipInUse(name, self._outline.stated_chip(line) is not None)

    def comment_opener(self) -> str | None:
        return ";"

    def _program(self, line: int, alone: bool = False) -> Program | None:
        """`alone` asks for only this line, where nothing else bears on it."""
        if alone and self._outline.is_plain() and (context := self._outline.context_at(line)).chip:
            return Analysis(Region(line, (self._lines[line],), context)).program
        return analysis_of(self.region_at(line)).program

    def hover(self, point: Point) -> Card | None:
        program = self._program(point.line, alone="wait" not in self._lines[point.line].lower())
        return hover.card_at(program, point) if program else None

    def origins(self, point: Point) -> list[Span]:
        return []  # the chart has all that amdgcn refers to

    def complete(self, point: Point) -> list[Completion]:
        program = self._program(point.line, alone="branch" not in self._lines[point.line])
        return completion.complete(program.table, program.expansion, self._lines[point.line], point) if program else []

    def signatures(self, point: Point) -> list[Signature]:
        program, before = self._program(point.line, alone=True), self._lines[point.line][: point.column]
        return completion.signatures(program.table, program.expansion, before) if program else []
