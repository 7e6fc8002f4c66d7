import pytest

from tests.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "v_add_nc_u32 v0, v1, v2", "v_add_nc_u32", "It is on gfx1030, gfx1100 and gfx1201"),
        ("gfx942", "v_mvo_b32 v0, v1", "v_mvo_b32", "Did you mean v_mov_b32?"),
        ("gfx1100", "v_add_f32_sdwa v0, v1, v2", "v_add_f32_sdwa", "has no _sdwa form"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "unknown-mnemonic", arch).message
