"""An includer's diagnostics follow the files that it includes, within the editor's workspace."""

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import LanguageClient

from tests.server.test_server import SERVER, published

KERNEL = '; sass-lsp: arch=gfx942\nds_read_b32 v0, v1\n.include "{}"\nv_mov_b32 v2, v0\n'
WAIT = "s_waitcnt lgkmcnt(0)\n"


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient, tmp_path):
    (tmp_path / "workspace/src").mkdir(parents=True)
    folders = [types.WorkspaceFolder((tmp_path / "workspace").as_uri(), "workspace")]
    await lsp_client.initialize_session(types.InitializeParams(types.ClientCapabilities(), workspace_folders=folders))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def kernel(tmp_path):
    return (tmp_path / "workspace/src/k.s").as_uri()


def send_open(client, uri, text):
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "amdgcn", 1, text)))


async def next_codes(client, uri):
    while (report := await published(client)).uri != uri or report.version is None:
        pass
    return [each.code for each in report.diagnostics]


async def test_an_include_changes_on_the_disk(client, kernel, tmp_path):
    included = tmp_path / "workspace/wait.inc"
    send_open(client, kernel, KERNEL.format("../wait.inc"))
    assert await next_codes(client, kernel) == ["skipped-code"]
    for text, codes in ((WAIT, []), ("s_nop 0\n", ["missing-wait"])):
        included.with_suffix(".new").write_text(text)
        included.with_suffix(".new").replace(included)
        assert await next_codes(client, kernel) == codes
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(kernel)))
    included.write_text(WAIT)
    send_open(client, kernel, KERNEL.format("../wait.inc"))
    assert await next_codes(client, kernel) == []


async def test_an_include_that_is_open_counts_as_the_editor_has_it(client, kernel, tmp_path):
    included = tmp_path / "workspace/wait.inc"
    included.write_text(WAIT)
    send_open(client, kernel, KERNEL.format("../wait.inc"))
    assert await next_codes(client, kernel) == []
    send_open(client, included.as_uri(), "s_nop 0\n")
    assert await next_codes(client, kernel) == ["missing-wait"]
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(included.as_uri())))
    assert await next_codes(client, kernel) == []


async def test_only_the_users_setting_leads_out_of_the_workspace(client, kernel, tmp_path):
    (tmp_path / "wait.inc").write_text(WAIT)
    send_open(client, kernel, KERNEL.format("../../wait.inc"))
    assert await next_codes(client, kernel) == ["skipped-code"]
    settings = {"sassLsp": {"allowedPaths": [str(tmp_path)]}}
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
    assert await next_codes(client, kernel) == []


@pytest.mark.parametrize("line", [".set", ".set ,", ".equ , 4", "= 4", '"":', ".macro"])
async def test_completion_below_a_definition_without_a_name(client, kernel, line):
    send_open(client, kernel, f"; sass-lsp: arch=gfx942\n{line}\ns_mov_b32 s0, \ns_branch ")
    for position in (types.Position(2, 14), types.Position(3, 9)):
        params = types.CompletionParams(types.TextDocumentIdentifier(kernel), position)
        assert all(item.label for item in (await client.text_document_completion_async(params)).items)


async def test_a_finding_in_an_include_is_published_there_too(client, kernel, tmp_path):
    included = tmp_path / "workspace/use.inc"
    included.write_text("s_nop 0\nv_mov_b32 v3, v0\n")
    send_open(client, kernel, KERNEL.format("../use.inc"))
    await next_codes(client, kernel)
    await client.text_document_hover_async(
        types.HoverParams(types.TextDocumentIdentifier(kernel), types.Position(0, 0))
    )
    shown = client.diagnostics[included.as_uri()]
    assert [(each.code, each.range.start.line) for each in shown] == [("missing-wait", 1)]
