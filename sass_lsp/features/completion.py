"""Completion, in the order in which to offer it."""

from sass_lsp.core.findings import Point
from sass_lsp.core.language import Completion
from sass_lsp.workspace.document import Document

TRIGGER_CHARACTERS = (".", "[", "(", "@", ":")


def complete(document: Document, point: Point) -> list[Completion]:
    return document.source.complete(document.clamp(point))
