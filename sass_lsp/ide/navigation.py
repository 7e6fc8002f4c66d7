"""Where a value or a place comes from, and where it goes. Values are followed along the flow, not by their name."""

from typing import NamedTuple

from sass_lsp.base.locations import Point, Span
from sass_lsp.isa.chart import Chart, Mention
from sass_lsp.workspace.document import Document


class Occurrence(NamedTuple):
    span: Span
    defines: bool


def chart_at(document: Document, point: Point) -> Chart:
    return document.chart(document.frontend.region_at(document.clamp(point).line))


def mention_at(chart: Chart, point: Point) -> Mention | None:
    return next((mention for mention in chart.mentions if mention.span.touches(point)), None)


def definition(document: Document, point: Point) -> list[Span]:
    if point.line >= len(document.lines):
        return []
    if origins := document.frontend.origins(point):
        return origins
    chart = chart_at(document, point)
    if mention := mention_at(chart, point):
        return sorted({other.span for other in chart.mentions if other.defines and other.name == mention.name})
    for index, access in chart.at(point)[:1]:
        if access.writes:
            return [access.span]
        return sorted({write.span for name in access.names for _, write in chart.writes_reaching(index, name)})
    return []


def occurrences(document: Document, point: Point) -> list[Occurrence]:
    """The writes that reach a read, or the write itself, and every read that those reach."""
    chart = chart_at(document, point)
    if mention := mention_at(chart, point):
        return sorted({Occurrence(other.span, other.defines) for other in chart.mentions if other.name == mention.name})
    places = chart.at(point)
    found = []
    for index, access in (place for place in places if place[1].span == places[0][1].span):
        found.append((index, access))
        for name in access.names:
            writes = [(index, access)] if access.writes else chart.writes_reaching(index, name)
            found += [*writes, *chart.reads_reached([step for step, _ in writes] or [-1], name)]
    # Of an operand that is both read and written, the write is what shows.
    return sorted(map(Occurrence._make, dict(sorted((access.span, access.writes) for _, access in found)).items()))
