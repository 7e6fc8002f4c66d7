"""One open Evergreen file behind the Frontend protocol."""

from collections.abc import Hashable, Iterator, Sequence

from sass_lsp.base.coverage import Coverage, Verdict
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.renaming import Renamable
from sass_lsp.isa.evergreen.check import Readings
from sass_lsp.isa.evergreen.chips import FAMILY_OF_CHIP, Family
from sass_lsp.isa.evergreen.clauses.filecheck import read_checks
from sass_lsp.isa.evergreen.clauses.listing import read_listing
from sass_lsp.isa.evergreen.clauses.shader import Shader
from sass_lsp.isa.evergreen.ide import hover_content
from sass_lsp.isa.evergreen.ide.completion import complete, signatures
from sass_lsp.isa.evergreen.ide.navigation import EvergreenDefUse
from sass_lsp.isa.evergreen.lower import EvergreenFunction
from sass_lsp.isa.evergreen.syntax.outline import Context, Outline
from sass_lsp.isa.evergreen.syntax.parser import Part
from sass_lsp.isa.filecheck import check_on
from sass_lsp.isa.frontend import ChipInUse, Completion, HoverContent, Region, Setup, Signature
from sass_lsp.isa.outline import Outlined
from sass_lsp.isa.recent import Recent


class EvergreenFrontend(Outlined):
    _outline: Outline

    def __init__(self, lines: Sequence[str], setup: Setup) -> None:
        self._lines = lines
        self._outline = Outline(lines)
        self._setup = setup
        # The last guess at each function's family, by its lines and by its label. Guessing again takes a whole check,
        # so requests make do with the label's until that has run.
        self._guesses: dict[Hashable, Family] = {}
        self._readings = Recent(lambda region: Readings(region, self._chosen(region)))

    def regions(self) -> Sequence[Region]:
        regions = super().regions()
        keys = (key for region in regions for key in (region.lines, region.lines[0]))
        self._guesses = {key: self._guesses[key] for key in keys if key in self._guesses}
        return regions

    def _family(self, region: Region) -> Family:
        known = self._chosen(region) or self._guesses.get(region.lines) or self._guesses.get(region.lines[0])
        return known or self._guess(region)

    def _guess(self, region: Region) -> Family:
        family = self._readings[region].family
        self._guesses |= dict.fromkeys((region.lines, region.lines[0]), family)
        return family

    def _excerpt(self, region: Region, line: int, end: int) -> Shader:
        """Of a listing, what bears on `line` and stands before `end`."""
        numbers = (number for number in self._outline.around(line) if number < end)
        return read_listing(((number, self._lines[number]) for number in numbers), self._family(region))

    def _chosen(self, region: Region) -> Family | None:
        assert isinstance(region.context, Context)
        chip = self._setup.chip or (None if region.context.invocations else self._setup.default_chip)
        return FAMILY_OF_CHIP[chip] if chip else None

    def check(self, region: Region) -> Verdict:
        readings = self._readings.renewed(region)
        findings = readings.findings()
        self._guess(region)
        shaders = (candidates[0] for candidates in readings.candidates)
        count = len({line.number for shader in shaders for line in shader.lines if line.decoded.encoding})
        return Verdict(findings, Coverage(bool(count), count))

    def function(self, region: Region) -> EvergreenFunction:
        return self._readings[region].function

    def def_use(self, region: Region) -> EvergreenDefUse:
        return self.function(region).analysis(EvergreenDefUse)

    def chip_at(self, line: int) -> ChipInUse:
        region = self.region_at(line)
        assert isinstance(region.context, Context)
        is_stated = bool(region.context.invocations)
        family = self._readings[region].family if is_stated else self._family(region)
        return ChipInUse(self._setup.chip or (not is_stated and self._setup.default_chip) or family.value, is_stated)

    def comment_opener(self) -> str | None:
        return ";"

    def hover(self, point: Point) -> HoverContent | None:
        return next((hover_content.part_content(place, part) for place, part in self._parts_at(point)), None)

    def origins(self, point: Point) -> list[Span]:
        origins = (hover_content.origin(place, part) for place, part in self._parts_at(point))
        return list(dict.fromkeys(found[1] for found in origins if found))

    def renamable(self, point: Point) -> Renamable | None:
        return None  # its branches go by address

    def complete(self, point: Point) -> list[Completion]:
        found = self._above(point)
        return complete(found[0], self._lines[point.line], found[1], point) if found else []

    def signatures(self, point: Point) -> list[Signature]:
        found = self._above(point)
        return signatures(found[0].family, self._lines[point.line][found[1] : point.column]) if found else []

    def _above(self, point: Point) -> tuple[Shader, int] | None:
        """The lines before the point's, and the column at which its instruction starts."""
        region = self._outline.region_at(point.line)
        assert isinstance(region.context, Context)
        text, above = self._lines[point.line], region.lines[: point.line - region.start]
        if region.context.invocations is None:
            return self._excerpt(region, point.line, point.line), 0
        for invocation in region.context.invocations:
            if check := check_on(text, invocation.prefixes):
                family = self._chosen(region) or invocation.family or Family.EVERGREEN
                neighbours = above if check.directive == "NEXT" else ()
                return read_checks(neighbours, region.start, invocation, family), check.start
        return None

    def _parts_at(self, point: Point) -> Iterator[tuple[hover_content.Place, Part]]:
        """One for each RUN line that checks this line."""
        region = self.region_at(point.line)
        assert isinstance(region.context, Context)
        if region.context.invocations is None:
            shaders = [self._excerpt(region, point.line, len(self._lines))]
        else:
            shaders = self._readings[region].likeliest
        for shader in shaders:
            place = hover_content.place_of(shader, point.line)
            part = place and hover_content.part_at(place.line, point)
            if place and part and part.kind not in ("label", "directive"):
                yield place, part
