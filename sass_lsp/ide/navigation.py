"""Where a value or a place comes from, and where it goes. Values are followed along the flow, not by their name."""

from typing import NamedTuple

from sass_lsp.analysis.reaching_defs import ENTRY
from sass_lsp.base.bits import set_bits
from sass_lsp.base.locations import Point, Span
from sass_lsp.isa.def_use import DefUse, Mention
from sass_lsp.isa.frontend import Region
from sass_lsp.workspace.document import Document


class Occurrence(NamedTuple):
    span: Span
    defines: bool


def prepare(document: Document, region: Region) -> None:
    """Does the part of the work that grows with the region. It reads only that, so it may run in another thread."""
    if def_use := document.frontend.def_use(region):
        _ = def_use.all_mentions, def_use.reaching


def _def_use_at(document: Document, point: Point) -> DefUse | None:
    return document.frontend.def_use(document.frontend.region_at(document.clamp(point).line))


def _namesakes(def_use: DefUse, point: Point) -> list[Mention]:
    name = next((mention.name for mention in def_use.all_mentions if mention.span.touches(point)), None)
    return [mention for mention in def_use.all_mentions if mention.name == name]


def definition(document: Document, point: Point) -> list[Span]:
    if point.line >= len(document.lines):
        return []
    if origins := document.frontend.origins(point):
        return origins
    if (def_use := _def_use_at(document, point)) is None:
        return []
    if mentions := _namesakes(def_use, point):
        return sorted({mention.span for mention in mentions if mention.defines})
    for index, access in def_use.at(point)[:1]:
        if access.writes:
            return [access.span]
        registers = (1 << bit for bit in set_bits(access.values))
        writes = (def_use.operands(def_use.reaching.definitions(index, each), each, writes=True) for each in registers)
        return sorted({write.span for own in writes for write in own})
    return []


def occurrences(document: Document, point: Point) -> list[Occurrence]:
    """The writes that reach a read, or the write itself, and every read that those reach."""
    if (def_use := _def_use_at(document, point)) is None:
        return []
    if mentions := _namesakes(def_use, point):
        return sorted({Occurrence(mention.span, mention.defines) for mention in mentions})
    places, reaching, found = def_use.at(point), def_use.reaching, []
    for index, access in (place for place in places if place[1].span == places[0][1].span):
        found.append(access)
        for register in (1 << bit for bit in set_bits(access.values)):
            writers = {index} if access.writes else reaching.definitions(index, register) - {ENTRY}
            found += () if access.writes else def_use.operands(writers, register, writes=True)
            found += def_use.operands(reaching.uses(writers or {ENTRY}, register), register, writes=False)
    # Of an operand that is both read and written, the write is what shows.
    return sorted(map(Occurrence._make, dict(sorted((access.span, access.writes) for access in found)).items()))
