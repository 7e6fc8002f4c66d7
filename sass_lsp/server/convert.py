"""Between our values and LSP's. Columns are characters on our side, and the client's code units on the other."""

import re

from lsprotocol import types

from sass_lsp.core.findings import Finding, Fix, Point, Span
from sass_lsp.core.language import Completion, CompletionKind
from sass_lsp.features.hover import Hover

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_ITEM_KINDS = {
    CompletionKind.MNEMONIC: types.CompletionItemKind.Keyword,
    CompletionKind.MODIFIER: types.CompletionItemKind.EnumMember,
    CompletionKind.REGISTER: types.CompletionItemKind.Variable,
    CompletionKind.LABEL: types.CompletionItemKind.Reference,
    CompletionKind.NAME: types.CompletionItemKind.Constant,
    CompletionKind.OPERAND: types.CompletionItemKind.Value,
}


class Converter:
    """For one document, whose list of lines it shares."""

    def __init__(self, uri: str, lines: list[str], encoding: str) -> None:
        self._uri = uri
        self._lines = lines
        self._codec, self._unit = _CODECS[encoding]

    def point(self, position: types.Position) -> Point:
        text = self._lines[position.line] if position.line < len(self._lines) else ""
        if text.isascii():
            return Point(position.line, position.character)
        before = text.encode(self._codec, "replace")[: position.character * self._unit]
        return Point(position.line, len(before.decode(self._codec, "ignore")))

    def range(self, span: Span) -> types.Range:
        text = self._lines[span.line]
        start, end = (
            column if text.isascii() else len(text[:column].encode(self._codec, "replace")) // self._unit
            for column in (span.start, span.end)
        )
        return types.Range(types.Position(span.line, start), types.Position(span.line, end))

    def location(self, span: Span) -> types.Location:
        return types.Location(self._uri, self.range(span))

    def code_action(self, finding: Finding, fix: Fix) -> types.CodeAction:
        edits = [types.TextEdit(self.range(span), text) for span, text in fix.edits]
        return types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(finding)],
            is_preferred=fix.certain,
            edit=types.WorkspaceEdit(changes={self._uri: edits}),
        )

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.location(span), message) for span, message in finding.related
        ]
        return types.Diagnostic(
            range=self.range(finding.span),
            message=f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message,
            severity=types.DiagnosticSeverity(finding.severity),
            code=finding.code,
            source="sass-lsp",
            related_information=related or None,
        )

    def hover(self, hover: Hover, markdown: bool) -> types.Hover:
        # A fence longer than any run of backticks in the user's text keeps all of it literal.
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", hover.text)), default=0))
        if markdown:
            contents = types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{hover.text}\n{fence}")
        else:
            contents = types.MarkupContent(types.MarkupKind.PlainText, hover.text)
        return types.Hover(contents, self.range(hover.span))

    def completion_item(self, completion: Completion, rank: int) -> types.CompletionItem:
        return types.CompletionItem(
            label=completion.text,
            kind=_ITEM_KINDS[completion.kind],
            detail=completion.detail or None,
            sort_text=f"{rank:05}",
            filter_text=completion.text.removeprefix("`(").rstrip(")") if completion.text[0] == "`" else None,
            text_edit=types.TextEdit(self.range(completion.span), completion.text),
        )
