"""Completion, in the order in which to offer it, and the forms that still fit."""

from sass_lsp.base.locations import Point
from sass_lsp.isa.frontend import Completion, Signature
from sass_lsp.workspace.document import Document

TRIGGER_CHARACTERS = (".", "[", "(", "@", ":")


def complete(document: Document, point: Point) -> list[Completion]:
    return document.frontend.complete(document.clamp(point))


def signatures(document: Document, point: Point) -> list[Signature]:
    return document.frontend.signatures(document.clamp(point))
