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
        ("gfx942", "v_cmp_eq_u32 vcc, v0, v1", "v_mov_b32 v0, vcc_lo", "s_nop 1"),
        ("gfx942", "v_cmpx_eq_u32 vcc, v0, v1", "v_mov_b32 v0, exec_lo", "s_nop 1"),
        ("gfx942", "v_cmpx_eq_u32 vcc, v0, v1", "v_readlane_b32 s4, v2, 0", "s_nop 3"),
        ("gfx803", "s_mov_b32 m0, 0", "s_sendmsg sendmsg(MSG_INTERRUPT)", "s_nop 0"),
        ("gfx900", "s_mov_b32 m0, 0", "v_interp_p1_f32 v0, v1, attr0.x", "s_nop 0"),
        ("gfx900", "v_cmp_eq_u32 vcc, v0, v1", "v_mov_b32 v0, src_vccz", "s_nop 4"),
        ("gfx950", "v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:15], v[8:15], 0", "v_mov_b32 v4, v0", "s_nop 11"),
        ("gfx1010", "v_cmpx_eq_u32 v0, v1", "v_permlane16_b32 v2, v3, s0, s1", "v_mov_b32 v0, v0"),
        ("gfx1010", "buffer_store_dword v0, off, s[0:3], s4", "s_mov_b32 s4, 0", "s_waitcnt_depctr 0xffe3"),
        ("gfx1010", "s_load_dword s0, s[4:5], 0", "v_readfirstlane_b32 s4, v0", "s_mov_b32 null, 0"),
        ("gfx1010", "s_mov_b32 s0, exec_lo", "v_cmpx_eq_u32 v0, v1", "s_waitcnt_depctr 0xfffe"),
        ("gfx1030", "buffer_store_dword v0, off, s[0:3], s4", "s_mov_b32 s4, 0", ""),
        ("gfx1150", "v_exp_f32 v0, v1", "v_add_f32 v0, v0, v1", ""),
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


@pytest.mark.parametrize(
    ("arch", "source", "remedy"),
    [
        ("gfx1100", "v_cmpx_eq_u32 v0, v1\nv_nop\n{}\nv_permlane16_b32 v2, v3, s0, s1", "v_mov_b32 v0, v0"),
        (
            "gfx1010",
            "ds_write_b32 v0, v1\ns_branch on\non:\n{}\nglobal_store_dword v[0:1], v2, off",
            "s_waitcnt_vscnt null, 0x0",
        ),
        (
            "gfx1100",
            "v_cndmask_b32 v0, v1, v2, s[4:5]\ns_mov_b64 s[4:5], 0\n{}\ns_mov_b64 s[6:7], s[4:5]",
            "s_waitcnt_depctr 0xfffe",
        ),
        (
            "gfx1100",
            "v_cmp_eq_u32 s[0:1], 0, v9\nv_mov_b32 v0, 0\n"
            "s_mov_b64 exec, -1\nv_mov_b32 v1, 0\n{}\nv_add_f32 v2, v0, v1",
            "s_waitcnt_depctr 0xfff",
        ),
        ("gfx1201", "v_mov_b32 v0, s5\ns_mov_b32 s4, 0\n{}\nv_mov_b32 v0, s4", "s_wait_alu depctr_sa_sdst(0)"),
        (
            "gfx1201",
            "v_mov_b32 v0, s4\nv_readfirstlane_b32 s4, v1\n{}\nv_mov_b32 v0, s4",
            "s_wait_alu depctr_va_sdst(0)",
        ),
        (
            "gfx1201",
            "v_mov_b32 v0, vcc_lo\nv_cmp_eq_u32 vcc_lo, v0, v1\n{}\nv_cndmask_b32 v0, v1, v2, vcc_lo",
            "s_wait_alu depctr_va_vcc(0)",
        ),
        (
            "gfx1201",
            "s_setreg_imm32_b32 hwreg(26, 0, 2), 2\nv_mov_b32 v0, 0\n{}\nds_store_b32 v0, v1",
            "s_wait_alu depctr_va_vdst(0)",
        ),
        (
            "gfx90a",
            '.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack+"\n'
            "s_load_dword s0, s[4:5], 0\n{}\ns_load_dword s4, s[6:7], 0",
            "s_nop 0",
        ),
    ],
)
def test_a_certain_instruction_must_stand_between(arch, source, remedy):
    (finding,) = open_document(source.format(""), arch).findings()
    assert (finding.code, remedy in finding.help) == ("missing-nop", True)
    assert codes(source.format(remedy), arch) == []


def test_gfx12_waits_by_itself_for_an_sgpr_that_the_valu_has_never_read():
    assert codes("s_mov_b32 s4, 0\nv_mov_b32 v0, s4", "gfx1201") == []


def test_the_next_matrix_instruction_holds_the_wave():
    source = "v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[20:21], 0\n{}\ns_nop 2\nv_mov_b32 v16, v0"
    assert codes(source.format("v_mfma_f32_32x32x8_f16 a[0:15], v[20:21], v[20:21], 0")) == []
    assert codes(source.format("v_mov_b32 v17, 0")) == ["missing-nop"]


def test_a_later_write_ends_the_hazard():
    assert codes("v_readfirstlane_b32 s4, v0\ns_add_u32 s4, s4, 1\nbuffer_load_dword v1, off, s[0:3], s4") == []
