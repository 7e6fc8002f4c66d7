"""A test of LLVM's through the real server, under either language id that an editor may give it."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

URI = "file:///test.ll"
TEXT = """; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
; CHECK: s_clause 0x1
define void @f() {
  ret void
}
"""


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[sys.executable, "-m", "sass_lsp", "--stdio"]))
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(client_capabilities("neovim")))
    yield
    await lsp_client.shutdown_session()


async def codes(client, version):
    """A slow first check is published twice."""
    while True:
        report = await asyncio.wait_for(client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 30)
        if report.version == version:
            return [diagnostic.code for diagnostic in report.diagnostics]


@pytest.mark.parametrize("language_id", ["amdgcn", "evergreen"])
async def test_findings_and_hover_follow_the_run_line(client, language_id):
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(URI, language_id, 1, TEXT)))
    assert await codes(client, 1) == ["unknown-mnemonic"]

    edit = types.TextDocumentContentChangePartial(types.Range(types.Position(0, 36), types.Position(0, 39)), "1030")
    identifier = types.VersionedTextDocumentIdentifier(version=2, uri=URI)
    client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [edit]))
    assert await codes(client, 2) == []
    place = types.HoverParams(types.TextDocumentIdentifier(URI), types.Position(1, 11))
    assert "gfx1030 in wave32" in (await client.text_document_hover_async(place)).contents.value
