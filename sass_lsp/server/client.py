"""A headless editor, for `check --via-lsp`: it starts the real server, opens files and collects what is published."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from sass_lsp import __version__
from sass_lsp.core.findings import Edit, Finding, Fix, Related, Severity, Span
from sass_lsp.server.convert import HELP


class Opened(NamedTuple):
    path: Path
    language_id: str
    text: str


class ServerDied(RuntimeError):
    pass


class _Client(LanguageClient):
    def __init__(self) -> None:
        super().__init__("sass-lsp check", __version__)
        self.published: asyncio.Queue[types.PublishDiagnosticsParams | None] = asyncio.Queue()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params: types.PublishDiagnosticsParams) -> None:
            if params.version is not None:  # else it only clears a closed file
                self.published.put_nowait(params)

    async def server_exit(self, server: asyncio.subprocess.Process) -> None:
        self.published.put_nowait(None)


def published_findings(files: Sequence[Opened], chip: str | None) -> list[list[Finding]]:
    return asyncio.run(_session(files, chip))


async def _session(files: Sequence[Opened], chip: str | None) -> list[list[Finding]]:
    client = _Client()
    await client.start_io(sys.executable, "-P", "-m", "sass_lsp", "--stdio")
    # In UTF-32 a position counts characters, as our columns do.
    general = types.GeneralClientCapabilities(position_encodings=[types.PositionEncodingKind.Utf32])
    options = {"arch": chip, "maxDiagnostics": 0, "useExcludes": False}
    try:
        await client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(general=general), initialization_options=options)
        )
        client.initialized(types.InitializedParams())
        found = [await _check(client, file) for file in files]
        await client.shutdown_async(None)
        client.exit(None)
    except RuntimeError as error:
        raise ServerDied(f"the server stopped: {error}") from None
    finally:
        await client.stop()  # type: ignore[no-untyped-call]
    return found


async def _check(client: _Client, file: Opened) -> list[Finding]:
    uri = file.path.absolute().as_uri()
    document = types.TextDocumentIdentifier(uri)
    item = types.TextDocumentItem(uri, file.language_id, 1, file.text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    report = await client.published.get()
    if report is None:
        raise RuntimeError(f"it published nothing for {file.path}")
    client.text_document_did_close(types.DidCloseTextDocumentParams(document))
    return list(map(_finding, report.diagnostics))


def _span(place: types.Range) -> Span:
    return Span(place.start.line, place.start.character, place.end.character)


def _finding(diagnostic: types.Diagnostic) -> Finding:
    assert isinstance(diagnostic.message, str)
    message, _, help_text = diagnostic.message.partition(HELP)
    related = (Related(_span(each.location.range), each.message) for each in diagnostic.related_information or ())
    fix = None
    if diagnostic.data:
        title, edits, certain = diagnostic.data["fix"]
        fix = Fix(title, tuple(Edit(Span(*span), text) for span, text in edits), certain)
    severity = Severity(diagnostic.severity or Severity.ERROR)
    return Finding(str(diagnostic.code), severity, _span(diagnostic.range), message, tuple(related), help_text, fix=fix)
