import pytest

from tests.isa.amdgcn.marked import codes, only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "v_add_f32_e32 v0, v1, s0", "s0", "takes VGPR, not s0"),
        ("gfx942", "s_mov_b32 s0, v0", "v0", "ssrc0"),
        ("gfx90a", "v_mov_b32 v0, a0", "a0", "not a0"),
        ("gfx942", "v_add_f32 v0, v1", "v_add_f32", "3 operands, not 2"),
        ("gfx942", "v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[2:17]", "a[2:17]", "in part"),
        ("gfx1030", "image_load v[0:1], v0, s[0:7] dmask:0x7 dim:1D", "v[0:1]", "3 registers"),
        ("gfx1201", "image_load v9, v[4:5], s[8:15] dmask:0x1 dim:2D", "v[4:5]", "a list such as [v0, v1]"),
        ("gfx906", "s_getreg_b32 s9, hwreg(HW_REG_MOED)", "HW_REG_MOED", "Did you mean HW_REG_MODE?"),
        ("gfx906", "s_sendmsg sendmsg(MSG_GS)", "sendmsg(MSG_GS)", "needs an operation"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "illegal-operands", arch).message


def test_a_symbol_may_be_named_like_a_hardware_register():
    assert codes(".set HW_REG_MINE, 5\ns_getreg_b32 s9, hwreg(HW_REG_MINE)") == []


def test_a_quoted_name_is_a_symbol():
    assert codes('"a name":\ns_cbranch_scc0 "a name"\n.set k, 7\nv_mov_b32 v["k"], "k"') == []
    assert codes('.set k, 256\nv_mov_b32 v["k"], 0') == ["out-of-range"]
