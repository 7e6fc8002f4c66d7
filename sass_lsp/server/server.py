"""The language server. Handlers only translate: the answers come from `features`."""

import asyncio
import logging
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from sass_lsp import __version__
from sass_lsp.core.findings import Finding, Point
from sass_lsp.features import completion, fixes, hover, navigation
from sass_lsp.server.convert import Converter
from sass_lsp.workspace.document import Document, merged
from sass_lsp.workspace.languages import choose_language

# Long enough for a hover or completion sent with an edit to be answered first.
_DEBOUNCE_SECONDS = 0.05
_TIME_SLICE_SECONDS = 0.005
# Past this, editors slow down and nobody reads on.
_MOST_DIAGNOSTICS = 1000

_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    """Leaves out pygls's own copy of each document, which takes 30 ms an edit to keep up in a large listing."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


@dataclass
class _OpenFile:
    document: Document
    convert: Converter
    analysis: asyncio.Task[None] | None = None
    findings: Sequence[Finding] = ()  # as published for the present text

    def stop_analysis(self) -> None:
        self.findings = ()
        if self.analysis:
            self.analysis.cancel()


class SassServer(LanguageServer):
    def __init__(self) -> None:
        super().__init__("sass-lsp", __version__, protocol_cls=_Protocol)
        self.files: dict[str, _OpenFile] = {}

    def report_server_error(self, error: Exception, source: Any) -> None:
        _log.error("a message could not be handled", exc_info=error)  # and no pop-up for every keystroke

    @property
    def hovers_in_markdown(self) -> bool:
        text_document = self.client_capabilities.text_document
        formats = text_document and text_document.hover and text_document.hover.content_format
        return not formats or types.MarkupKind.Markdown in formats

    def analyse(self, uri: str, version: int, delay: float) -> None:
        file = self.files[uri]
        file.stop_analysis()
        file.analysis = asyncio.get_running_loop().create_task(self._publish(uri, file, version, delay))

    async def _publish(self, uri: str, file: _OpenFile, version: int, delay: float) -> None:
        await asyncio.sleep(delay)
        by_region = []
        resumed = time.monotonic()
        for findings in file.document.findings_by_region():
            by_region.append(findings)
            if time.monotonic() - resumed > _TIME_SLICE_SECONDS:
                await asyncio.sleep(0.001)  # time for the reader thread to hand over a waiting request
                resumed = time.monotonic()
        gravest = sorted(merged(by_region), key=lambda finding: finding.severity)[:_MOST_DIAGNOSTICS]
        file.findings = sorted(gravest, key=lambda finding: finding.span)
        diagnostics = [file.convert.diagnostic(finding) for finding in file.findings]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))


server = SassServer()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(ls: SassServer, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if reopened := ls.files.get(item.uri):
        reopened.stop_analysis()
    document = Document(
        item.text, choose_language(item.text, path=PurePosixPath(item.uri), language_id=item.language_id)
    )
    encoding = ls.workspace.position_encoding or types.PositionEncodingKind.Utf16
    ls.files[item.uri] = _OpenFile(document, Converter(item.uri, document.lines, encoding))
    ls.analyse(item.uri, item.version, delay=0)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(ls: SassServer, params: types.DidChangeTextDocumentParams) -> None:
    file = ls.files.get(params.text_document.uri)
    if file is None:
        return
    for change in params.content_changes:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = file.convert.point(change.range.start), file.convert.point(change.range.end)
        else:
            start, end = Point(0, 0), Point(len(file.document.lines), 0)
        file.document.edit(start, end, change.text)
    ls.analyse(params.text_document.uri, params.text_document.version, _DEBOUNCE_SECONDS)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(ls: SassServer, params: types.DidCloseTextDocumentParams) -> None:
    if file := ls.files.pop(params.text_document.uri, None):
        file.stop_analysis()
        ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def on_hover(ls: SassServer, params: types.HoverParams) -> types.Hover | None:
    file = ls.files.get(params.text_document.uri)
    found = file and hover.hover(file.document, file.convert.point(params.position))
    return file.convert.hover(found, ls.hovers_in_markdown) if file and found else None


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(list(completion.TRIGGER_CHARACTERS)))
def on_completion(ls: SassServer, params: types.CompletionParams) -> types.CompletionList | None:
    file = ls.files.get(params.text_document.uri)
    if file is None:
        return None
    found = completion.complete(file.document, file.convert.point(params.position))
    return types.CompletionList(False, [file.convert.completion_item(item, rank) for rank, item in enumerate(found)])


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(ls: SassServer, params: types.DefinitionParams) -> list[types.Location] | None:
    file = ls.files.get(params.text_document.uri)
    if file is None:
        return None
    spans = navigation.definition(file.document, file.convert.point(params.position))
    return [file.convert.location(span) for span in spans] or None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def on_code_action(ls: SassServer, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    file = ls.files.get(params.text_document.uri)
    if file is None:
        return None
    found = fixes.fixes_between(file.findings, params.range.start.line, params.range.end.line)
    return [file.convert.code_action(finding, fix) for finding, fix in found]
