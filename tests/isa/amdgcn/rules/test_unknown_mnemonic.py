import pytest

from tests.isa.amdgcn.marked import codes, only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "v_add_nc_u32 v0, v1, v2", "v_add_nc_u32", "It is on gfx1010, gfx1030, gfx1100, gfx1150"),
        ("gfx942", "v_mvo_b32 v0, v1", "v_mvo_b32", "Did you mean v_mov_b32?"),
        ("gfx1100", "v_add_f32_sdwa v0, v1, v2", "v_add_f32_sdwa", "has no _sdwa form"),
        ("gfx908", "v_readlane_b32_e64 s0, v1, 2", "v_readlane_b32_e64", "has no _e64 form"),
        ("gfx1100", "v_add3_u32_dpp v0, v1, v2, v3 row_shl:1", "v_add3_u32_dpp", "has no _dpp form"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "unknown-mnemonic", arch).message


@pytest.mark.parametrize(
    "line", ["v_accvgpr_write a0, 0", "v_accvgpr_read v0, a0", "v_mfma_i32_16x16x32i8 a[0:3], v[0:1], v[2:3], 0"]
)
def test_aliases_that_llvm_mc_takes_and_never_prints(line):
    assert codes(line) == []


def test_code_for_a_mentioned_chip_without_a_table_is_skipped():
    assert codes("; a kernel for gfx700\nv_lshl_b32 v1, 2, v1", None) == ["skipped-code"]


def test_a_macro_that_is_called_too_early_is_not_its_own_suggestion():
    source = "s_foo\n.macro s_foo\ns_nop 0\n.endm"
    assert only_finding(source, "s_foo", "unknown-mnemonic", "gfx942").message.endswith("defined only further down.")
