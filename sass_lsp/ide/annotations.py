"""What an editor draws into the text: inlay hints, and the colours of reads and writes."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from sass_lsp.base.locations import Point, Span
from sass_lsp.isa.def_use import Hint, HintKind
from sass_lsp.isa.frontend import Region
from sass_lsp.workspace.document import Document


class Role(Enum):
    READ = auto()
    WRITTEN = auto()
    LABEL = auto()
    LABEL_DEFINITION = auto()


class SemanticToken(NamedTuple):
    span: Span
    role: Role


def regions_over(document: Document, lines: range) -> list[Region]:
    regions, line = [], lines.start
    while line < min(lines.stop, len(document.lines)):
        regions.append(document.frontend.region_at(line))
        line = regions[-1].start + len(regions[-1].lines)
    return regions


def hints(document: Document, region: Region, lines: range, kinds: Collection[HintKind]) -> list[Hint]:
    if (def_use := document.frontend.def_use(region)) is None:
        return []
    found = [hint for hint in def_use.hints(lines) if hint.kind in kinds and hint.point.line in lines]
    if HintKind.LIVE_REGISTERS in kinds:
        function, counts = def_use.function, dict[int, int]()
        for index in def_use.near(lines):
            line = function.lines[index]
            if line in lines and any(def_use.accesses_of(index)):  # a macro's instructions are all on one line
                counts[line] = max(def_use.pressure[index], counts.get(line, 0))
        for line, count in counts.items():
            end = Point(line, len(region.lines[line - region.start].rstrip()))
            found.append(Hint(end, f"{count} live", HintKind.LIVE_REGISTERS))
    return sorted(found, key=lambda hint: hint.point)


def tokens(document: Document, region: Region, lines: range) -> list[SemanticToken]:
    if (def_use := document.frontend.def_use(region)) is None:
        return []
    roles = {
        mention.span: Role.LABEL_DEFINITION if mention.defines else Role.LABEL
        for mention in def_use.mentions(lines)
        if mention.is_spelt and mention.is_label and mention.span.line in lines
    }
    for index in def_use.near(lines):
        for access in def_use.accesses_of(index):
            if access.is_register and access.span.line in lines and (access.writes or access.span not in roles):
                roles[access.span] = Role.WRITTEN if access.writes else Role.READ
    found: list[SemanticToken] = []
    for span in sorted(roles):
        if not found or (found[-1].span.line, found[-1].span.end) <= (span.line, span.start):  # none may overlap
            found.append(SemanticToken(span, roles[span]))
    return found
