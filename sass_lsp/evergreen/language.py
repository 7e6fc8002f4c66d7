"""Evergreen behind the Language protocol."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sass_lsp.core.findings import Finding, Point, Span
from sass_lsp.core.language import Card, Completion, Explanation, Region
from sass_lsp.core.rules import Rule
from sass_lsp.evergreen import analysis, cards
from sass_lsp.evergreen.chips import FAMILY_OF_CHIP, Family
from sass_lsp.evergreen.completion import complete
from sass_lsp.evergreen.explain import explain
from sass_lsp.evergreen.filecheck import check_on, read_checks
from sass_lsp.evergreen.outline import Context, Outline
from sass_lsp.evergreen.rules import RULES
from sass_lsp.evergreen.syntax import Part

_SIGNS = re.compile(
    r"clause starting at \d|\bCF_END\b|\bKC0\[|\b(?:T\d+|PV)\.[XYZW]+,|-m(?:triple|arch)[= ]r600|target triple = \"r600"
)


class EvergreenSource:
    def __init__(self, lines: list[str], chip: str | None) -> None:
        self._lines = lines
        self._outline = Outline(lines)
        self._chosen = FAMILY_OF_CHIP[chip] if chip else None

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._outline.kinds.lines_replaced(first, removed, added)

    def regions(self) -> list[Region]:
        return self._outline.regions()

    def check(self, region: Region) -> list[Finding]:
        return analysis.findings_of(region, self._chosen)

    def hover(self, point: Point) -> Card | None:
        return next((cards.part_card(place, part) for place, part in self._parts_at(point)), None)

    def definition(self, point: Point) -> list[Span]:
        origins = (cards.origin(place, part) for place, part in self._parts_at(point))
        return list(dict.fromkeys(found[1] for found in origins if found))

    def complete(self, point: Point) -> list[Completion]:
        region = self._outline.region_at(point.line)
        assert isinstance(region.context, Context)
        text, above = self._lines[point.line], region.lines[: point.line - region.start]
        if region.context.invocations is None:
            (candidates,) = analysis.programs_of(region._replace(lines=above), self._chosen)
            return complete(analysis.likeliest(candidates), text, 0, point)
        for invocation in region.context.invocations:
            if check := check_on(text, invocation.prefixes):
                family = self._chosen or invocation.family or Family.EVERGREEN
                neighbours = above if check.directive == "NEXT" else ()
                return complete(read_checks(neighbours, region.start, invocation, family), text, check.start, point)
        return []

    def _parts_at(self, point: Point) -> Iterator[tuple[cards.Place, Part]]:
        """One for each RUN line that checks this line."""
        for candidates in analysis.programs_of(self._outline.region_at(point.line), self._chosen):
            place = cards.place_of(analysis.likeliest(candidates), point.line)
            part = place and cards.part_at(place.line, point)
            if place and part and part.kind not in ("label", "directive"):
                yield place, part


class Evergreen:
    id = "evergreen"
    title = "AMD R600 to Cayman"
    extensions: tuple[str, ...] = (".s", ".ll")
    chips: tuple[str, ...] = tuple(FAMILY_OF_CHIP)
    rules: Sequence[Rule[Any]] = RULES

    def recognises(self, text: str) -> bool:
        return _SIGNS.search(text) is not None

    def open(self, lines: list[str], chip: str | None) -> EvergreenSource:
        return EvergreenSource(lines, chip)

    def explain(self, text: str, chip: str | None) -> Explanation:
        return explain(text, FAMILY_OF_CHIP[chip] if chip else Family.EVERGREEN)
