"""One open amdgcn file behind the Source protocol."""

from sass_lsp.base.coverage import Verdict
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.renaming import Renamable
from sass_lsp.isa.amdgcn.check import Analysis, analysis_of
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.ide import completion, hover, renaming
from sass_lsp.isa.amdgcn.ide.navigation import chart_of
from sass_lsp.isa.amdgcn.preprocess.includes import Flattened
from sass_lsp.isa.amdgcn.syntax.outline import Outline, could_be_skipped
from sass_lsp.isa.chart import Chart
from sass_lsp.isa.frontend import ChipInUse, Completion, HoverContent, Region, Setup, Signature
from sass_lsp.isa.outline import Outlined


class AmdgcnFrontend(Outlined):
    _outline: Outline

    def __init__(self, lines: list[str], setup: Setup) -> None:
        self._lines, self._setup = lines, setup
        self._outline = Outline(lines, setup)

    def check(self, region: Region) -> Verdict:
        return analysis_of(region).verdict()

    def chart(self, region: Region, lines: range | None = None) -> Chart:
        function = analysis_of(region).function
        return chart_of(function, region, lines) if function else Chart([], [], [], bool)

    def chip_at(self, line: int) -> ChipInUse:
        name = self._outline.context_at(line).chip or analysis_of(self.region_at(line)).chip.name
        return ChipInUse(name, self._outline.stated_chip(line) is not None)

    def comment_opener(self) -> str | None:
        return ";"

    def _function(self, line: int, alone: bool = False) -> AmdgcnFunction | None:
        """`alone` asks for no other instruction than this line's."""
        if alone and self._outline.context_at(line).chip:
            function = Analysis(self._outline.excerpt(line)).function
            if not (function and any(map(could_be_skipped, function.expansion.macros))):
                return function
        return analysis_of(self.region_at(line)).function

    def hover(self, point: Point) -> HoverContent | None:
        needs_others = "wait" in self._lines[point.line].lower() or self._outline.may_be_a_call(point.line)
        function = self._function(point.line, alone=not needs_others)
        return hover.card_at(function, point) if function else None

    def origins(self, point: Point) -> list[Span]:
        return []  # the chart has all that amdgcn refers to

    def renamable(self, point: Point) -> Renamable | None:
        return renaming.renamable(Flattened(self._lines, self._setup.path, self._setup.environment), point)

    def complete(self, point: Point) -> list[Completion]:
        function = self._function(point.line, alone="branch" not in self._lines[point.line])
        return (
            completion.complete(function.table, function.expansion, self._lines[point.line], point) if function else []
        )

    def signatures(self, point: Point) -> list[Signature]:
        function, before = self._function(point.line, alone=True), self._lines[point.line][: point.column]
        return completion.signatures(function.table, function.expansion, before) if function else []
