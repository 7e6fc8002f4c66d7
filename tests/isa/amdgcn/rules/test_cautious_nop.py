import pytest

from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.project import Project
from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize(
    "source",
    [
        "v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v0, v1, v2, vcc",
        "v_readlane_b32 s4, v0, 0\nv_mov_b32 v1, s4",
        "s_mov_b32 m0, 0\nbuffer_load_dword v1, s[8:11], 0 offen lds",
        "v_mov_b32 v1, 0\nv_add_f32_dpp v2, v0, v1 row_shr:1",
        "v_mov_b32 v2, 0\nv_mov_b32_dpp v2, v0 row_shr:1",
        "v_cmpx_eq_u32 vcc, v0, v1\nglobal_store_dword v[0:1], v2, off",
        "s_load_dword s0, s[4:5], 0\ns_load_dword s4, s[6:7], 0",
    ],
)
def test_it_is_silent_unless_asked_for(source):
    project = Project(rules_on=frozenset(["cautious-nop"]))
    assert codes(source) == []
    assert [each.code for each in Document(source, Amdgcn(), "gfx942", project).findings()] == ["cautious-nop"]


def test_a_transcendental_result_is_read_at_once_on_gfx1250():
    source = "v_exp_f32 v1, v0\nv_add_f32 v2, v1, v1"
    project = Project(rules_on=frozenset(["cautious-nop"]))
    assert Document(source, Amdgcn(), "gfx1250").findings() == []
    assert [each.code for each in Document(source, Amdgcn(), "gfx1250", project).findings()] == ["cautious-nop"]
