import pytest

from tests.isa.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "v_add_f32_e64 v0, s0, s1", "s1", "s0 and s1"),
        ("gfx1100", "v_fma_f32 v0, s0, s1, 0x1234", "0x1234", "2 scalar values"),
        ("gfx1030", "v_lshlrev_b64 v[0:1], s0, s[2:3]", "s[2:3]", "1 scalar value"),
        ("gfx942", "v_div_fmas_f32 v0, s0, v1, v2", "s0", "the implicit vcc"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "constant-bus", arch).message
