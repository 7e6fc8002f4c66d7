import pytest

from sass_lsp.isa.amdgcn.ide import hover_content
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.workspace.document import Document
from tests.isa.amdgcn.marked import check_amdgcn, codes
from tests.marked import DATA
from tools.audit.amdgcn import functions_of

FOLDER = DATA / "amdgcn"


def test_a_hand_written_file_expands_to_what_llvm_mc_makes_of_it():
    document = Document((FOLDER / "macros.s").read_text(), Amdgcn(), path=FOLDER / "macros.s")
    (program,) = functions_of(document)
    expected = (FOLDER / "macros.expanded.txt").read_text().splitlines()
    assert [hover_content.canonical_text(line.decoded.encoding) for line in program.instructions] == expected
    assert document.findings() == []


def test_a_finding_in_a_macro_is_at_the_call_and_links_to_the_body():
    (finding,) = check_amdgcn("""
        .macro .copy to, from
          v_mov_b32 v[\\to], v[\\from]
        .endm
        .set tile, 4
        ds_read_b64 v[tile:tile+1], v0
          .copy 0, tile+1
        ; ^^^^^^^^^^^^^^^ error: missing-wait
    """)
    assert finding.message.startswith("v5 is read before ds_read_b64 on line 5 has written it")
    assert [related.span.line for related in finding.related] == [4, 1]


@pytest.mark.parametrize("name", ["a" * 5000, "\0", "."])
def test_an_include_that_cannot_be_read_is_skipped_code(name, tmp_path):
    document = Document(f'.include "{name}"', Amdgcn(), "gfx942", path=tmp_path / "k.s")
    assert [finding.code for finding in document.findings()] == ["skipped-code"]


def test_a_file_that_includes_itself_ends(tmp_path):
    (tmp_path / "k.s").write_text('.include "k.s"\n' * 2)
    document = Document('.include "k.s"', Amdgcn(), "gfx942", path=tmp_path / "k.s")
    assert ["nested more than" in finding.message for finding in document.findings()] == [True]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("/* never closed\nv_bogus v0", ["bad-macro"]),
        ("# if the tile is full we skip\n# define the loop\nv_bogus v0", ["unknown-mnemonic"]),
        ("s_endpgm\n.end\nv_bogus v0", []),
        (".set c, 'a'-96\nv_mov_b32 v[c], ';' ; a comment\nv_mov_b32 v0, 0x1.8p1", []),
    ],
)
def test_what_is_code_is_as_for_llvm_mc(source, expected):
    assert codes(source) == expected
