import pytest

from sass_lsp.ide.fixes import apply_certain
from tests.isa.amdgcn.marked import codes
from tests.marked import open_document


@pytest.mark.parametrize(
    ("arch", "first", "second", "between"),
    [
        ("gfx906", "v_readfirstlane_b32 s4, v0", "buffer_load_dword v1, off, s[0:3], s4", "s_nop 4"),
        ("gfx90a", "v_mov_b32 v0, v1", "v_mov_b32_dpp v2, v0 row_shr:1", "s_nop 1"),
        ("gfx90a", "v_cmp_eq_u32 vcc, v0, v1", "v_cndmask_b32 v0, v1, v2, vcc", ""),
        ("gfx942", "v_cmp_eq_u32 vcc, v0, v1", "v_cndmask_b32 v0, v1, v2, vcc", "s_nop 1"),
        ("gfx942", "v_exp_f32 v0, v1", "v_add_f32 v0, v0, v1", "s_nop 0"),
        ("gfx942", "global_store_dwordx4 v[8:9], v[0:3], off", "v_mov_b32 v1, 0", "s_nop 1"),
        (
            "gfx90a",
            "v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], 0",
            "v_accvgpr_read_b32 v0, a3",
            "s_nop 15\ns_nop 2",
        ),
        ("gfx950", "v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[2:3], 0", "ds_write_b32 v0, v4", "s_nop 7"),
        ("gfx942", *["v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[2:3], v[4:7]"] * 2, ""),
        ("gfx1100", "v_exp_f32 v0, v1", "v_add_f32 v0, v0, v1", "s_waitcnt_depctr 0xfff"),
        ("gfx900", "s_setreg_b32 hwreg(HW_REG_TRAPSTS), s0", "s_rfe_b64 s[2:3]", "s_nop 0"),
        ("gfx900", "s_setreg_b32 hwreg(HW_REG_MODE), s0", "s_rfe_b64 s[2:3]", ""),
        ("gfx1030", "v_exp_f32 v0, v1", "v_add_f32 v0, v0, v1", ""),
    ],
)
def test_the_fix_leaves_what_llvm_leaves(arch, first, second, between):
    document = open_document(f"{first}\n{second}", arch)
    apply_certain(document)
    assert (document.lines, document.findings()) == ([first, *between.splitlines(), second], [])


def test_the_shortest_path_counts():
    source = "v_mov_b32 v0, v1\ns_cbranch_scc1 join\ns_nop 4\njoin:\nv_mov_b32_dpp v2, v0 row_shr:1"
    assert codes(source) == ["missing-nop"]
