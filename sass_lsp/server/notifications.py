"""The handlers that keep the server in step with the editor: files, edits and settings."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from lsprotocol import types

from sass_lsp.base.locations import Point
from sass_lsp.server import uris
from sass_lsp.server.convert import Converter
from sass_lsp.server.options import SECTION
from sass_lsp.server.server import OpenFile, SassServer, server
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language

# Long enough for a hover or completion sent with an edit to be answered first.
_DEBOUNCE_SECONDS = 0.01


@server.feature(types.INITIALIZE)
def initialize(ls: SassServer, params: types.InitializeParams) -> None:
    options = params.initialization_options
    ls.set_options(options.get(SECTION, options) if isinstance(options, Mapping) else {})


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
async def did_change_configuration(ls: SassServer, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, Mapping) and SECTION in params.settings:
        ls.set_options(params.settings[SECTION])
    elif ls.capability("workspace.configuration"):
        request = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        for section in await ls.workspace_configuration_async(request):
            if section is not None:
                ls.set_options(section)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_watched_files(ls: SassServer, params: types.DidChangeWatchedFilesParams) -> None:
    """The editors' plugins watch the project's settings. Without that, they are read again at the next edit."""
    ls.reconsider(*ls.files.values())


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_workspace_folders(ls: SassServer, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.reconsider(*ls.files.values())


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(ls: SassServer, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if reopened := ls.files.get(item.uri):
        reopened.stop_analysis()
    path = uris.path_of(item.uri)
    project = ls.project_of(path)
    default_chip = ls.options.chip or (project.chip_for(path) if path else None)
    language = choose_language(item.text, None, PurePosixPath(item.uri), item.language_id, default_chip)
    document = Document(item.text, language, ls.chip_set_for(item.uri), project, path, ls.environment_of(path))
    encoding = ls.workspace.position_encoding or types.PositionEncodingKind.Utf16
    ls.files[item.uri] = OpenFile(item.uri, item.version, document, Converter(item.uri, document.lines, encoding))
    ls.note_open_files()
    ls.analyse(ls.files[item.uri], _DEBOUNCE_SECONDS)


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
    file.edited(params.text_document.version)
    ls.analyse(file, _DEBOUNCE_SECONDS)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(ls: SassServer, params: types.DidCloseTextDocumentParams) -> None:
    if file := ls.files.pop(params.text_document.uri, None):
        file.stop_analysis()
        ls.note_open_files()
        ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))
        ls.show_in_includes()
