import pytest

from tests.isa.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "v_ldexp_f32 v0, v1, -v2", "-v2", "no bit for negation"),
        ("gfx942", "v_and_b32_e64 v0, v1, v2 clamp", "clamp", "has no clamp"),
        ("gfx942", "v_add_f32 v0, v1, v2 mul:2 clamp", "clamp", "must stand before mul"),
        ("gfx90a", "global_atomic_add v0, v[0:1], v2, off", "global_atomic_add", "needs glc"),
        ("gfx1100", "v_mov_b32 v0, v1 row_bcast:15", "row_bcast:15", "has no row_bcast"),
        ("gfx90a", "global_load_dword v0, v[0:1], off gcl", "gcl", "Did you mean glc?"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "illegal-modifiers", arch).message
