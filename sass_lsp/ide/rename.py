"""Renaming a label. The code does the same afterwards, or the rename is refused."""

from sass_lsp.base.findings import Edit
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.renaming import Refused, Renamable
from sass_lsp.workspace.document import Document

__all__ = ["Refused", "label_at", "rename"]


def _renamable(document: Document, point: Point) -> Renamable | None:
    return document.frontend.renamable(point) if point.line < len(document.lines) else None


def label_at(document: Document, point: Point) -> Span | None:
    label = _renamable(document, point)
    return label.span if label else None


def rename(document: Document, point: Point, name: str) -> list[Edit]:
    label = _renamable(document, point)
    if label is None:
        raise Refused("Only a label that this file defines can be renamed.")
    return [] if name == label.name else sorted(set(label.edits(name)))
