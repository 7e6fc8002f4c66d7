"""Completion, in the order in which to offer it, and the forms that still fit."""

from sass_lsp.core.findings import Point
from sass_lsp.core.language import Completion, Signature
from sass_lsp.workspace.document import Document

TRIGGER_CHARACTERS = (".", "[", "(", "@", ":")


def complete(document: Document, point: Point) -> list[Completion]:
    return document.source.complete(document.clamp(point))


def signatures(document: Document, point: Point) -> list[Signature]:
    return document.source.signatures(document.clamp(point))
