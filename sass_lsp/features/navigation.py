"""Where a value or a place comes from."""

from sass_lsp.core.findings import Point, Span
from sass_lsp.workspace.document import Document


def definition(document: Document, point: Point) -> list[Span]:
    return document.source.definition(point) if point.line < len(document.lines) else []
