"""A headless editor, for `check --via-lsp`: it starts the real server, opens files and collects what is published."""

import asyncio
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

from sass_lsp import __version__
from sass_lsp.base.coverage import Coverage, Verdict
from sass_lsp.base.files import Revision
from sass_lsp.base.findings import Edit, Finding, Fix, Related, Severity
from sass_lsp.base.locations import Place, Span
from sass_lsp.server.convert import HELP
from sass_lsp.server.options import SECTION


class Opened(NamedTuple):
    path: Path
    language_id: str
    text: str
    roots: Sequence[Path]  # of its project


class ServerDied(RuntimeError):
    pass


class _Client(LanguageClient):
    def __init__(self) -> None:
        super().__init__("sass-lsp check", __version__)
        self.published: asyncio.Queue[types.PublishDiagnosticsParams | None] = asyncio.Queue()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params: types.PublishDiagnosticsParams) -> None:
            if params.version is not None:  # else it is for a file that is not open
                self.published.put_nowait(params)

    async def server_exit(self, server: asyncio.subprocess.Process) -> None:
        self.published.put_nowait(None)


def published_verdicts(files: Sequence[Opened], chip: str | None) -> list[Verdict]:
    return asyncio.run(_session(files, chip))


async def _session(files: Sequence[Opened], chip: str | None) -> list[Verdict]:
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
        found = [await _check(client, file, options) for file in files]
        await client.shutdown_async(None)
        client.exit(None)
    except RuntimeError as error:
        raise ServerDied(f"the server stopped: {error}") from None
    finally:
        await client.stop()  # type: ignore[no-untyped-call]
    return found


async def _check(client: _Client, file: Opened, options: Mapping[str, object]) -> Verdict:
    uri = file.path.absolute().as_uri()
    document = types.TextDocumentIdentifier(uri)
    item = types.TextDocumentItem(uri, file.language_id, 1, file.text)
    settings = {SECTION: {**options, "allowedPaths": list(map(str, file.roots))}}
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    report = await client.published.get()
    if report is None:
        raise RuntimeError(f"it published nothing for {file.path}")
    done = await client.protocol.send_request_async("sassLsp/coverage", {"uri": uri})
    while not client.published.empty():  # of a long file, the first findings come ahead
        report = client.published.get_nowait() or report
    client.text_document_did_close(types.DidCloseTextDocumentParams(document))
    includes = [Revision(Path(path), 0) for path in done.includes]
    coverage = Coverage(done.kernels, done.checked, done.skipped)
    return Verdict([_finding(each, uri) for each in report.diagnostics], coverage, includes=includes)


def _span(place: types.Range) -> Span:
    return Span(place.start.line, place.start.character, place.end.character)


def _related(note: types.DiagnosticRelatedInformation, uri: str) -> Related:
    other = None if note.location.uri == uri else to_fs_path(note.location.uri)
    return Related(_span(note.location.range), note.message, Path(other) if other else None)


def _finding(diagnostic: types.Diagnostic, uri: str) -> Finding:
    assert isinstance(diagnostic.message, str)
    message, _, help_text = diagnostic.message.partition(HELP)
    related = [_related(each, uri) for each in diagnostic.related_information or ()]
    data, fix, place = diagnostic.data or {}, None, None
    if "fix" in data:
        title, edits, certain = data["fix"]
        fix = Fix(title, tuple(Edit(Span(*span), text) for span, text in edits), certain)
    if "place" in data:
        span, _, path = related.pop(0)
        message, place = message[data["place"]["messageStart"] :], Place(path or Path(), span)
    severity, span = Severity(diagnostic.severity or Severity.ERROR), _span(diagnostic.range)
    return Finding(str(diagnostic.code), severity, span, message, tuple(related), help_text, fix=fix, place=place)
