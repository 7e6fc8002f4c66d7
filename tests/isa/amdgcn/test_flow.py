"""Calls, computed jumps, and paths that cannot be taken."""

import pytest

from tests.isa.amdgcn.marked import codes

LOAD, USE, WAIT = "global_load_dword v0, v[2:3], off", "v_mov_b32 v1, v0", "s_waitcnt vmcnt(0)"
HERE = "s_getpc_b64 s[8:9]\n.Lhere:"
JUMP = "s_addc_u32 s9, s9, 0\ns_setpc_b64 s[8:9]"


def test_a_load_is_followed_into_a_subroutine_and_back():
    source = f"{LOAD}\ns_call_b64 s[4:5], sub\n{{}}\ns_endpgm\nsub:\n{{}}\ns_setpc_b64 s[4:5]"
    assert codes(source.format("", USE)) == ["missing-wait"]
    assert codes(source.format(USE, "s_nop 0")) == ["missing-wait"]
    assert codes(source.format(USE, WAIT)) == []


@pytest.mark.parametrize(
    ("call", "back"),
    [
        ("s_call_b64 s[4:5], sub", "s_setpc_b64 s[4:5]"),
        ("s_getpc_b64 s[8:9]\ns_branch sub", f"s_add_u32 s8, s8, 4\n{JUMP}"),
    ],
)
def test_one_callers_load_does_not_come_back_to_another(call, back):
    source = f"{call}\n{USE}\n{LOAD}\n{call}\n{{}}\n{USE}\ns_endpgm\nsub:\n{back}"
    assert codes(source.format(WAIT)) == []
    assert codes(source.format("")) == ["missing-wait"]


def test_a_call_through_registers_that_were_set_long_before():
    source = (
        "s_getpc_b64 s[8:9]\ns_add_i32 s10, sub, 4\ns_add_u32 s8, s8, s10\ns_addc_u32 s9, s9, 0\n"
        + "s_nop 0\n" * 40
        + f"{LOAD}\ns_swappc_b64 s[4:5], s[8:9]\ns_endpgm\nsub:\n{USE}\ns_setpc_b64 s[4:5]"
    )
    assert codes(source) == ["missing-wait"]


@pytest.mark.parametrize(
    "adding",
    [
        "s_add_u32 s8, s8, .Ltable-.Lhere+4",
        "s_add_i32 s10, 16, 4\ns_add_u32 s8, s8, s10",
        "s_add_u32 s8, s8, 20\ns_cbranch_scc1 chosen\ns_add_u32 s8, s8, 4\nchosen:",
    ],
)
def test_a_jump_to_a_line_that_has_no_label(adding):
    assert codes(f"{LOAD}\n{HERE}\n{adding}\n{JUMP}\n.Ltable:\ns_endpgm\n{USE}\ns_endpgm") == ["missing-wait"]


@pytest.mark.parametrize(
    ("arch", "way"),
    [
        ("gfx942", f"{HERE}\ns_cselect_b32 s7, 0, 4\ns_add_u32 s8, s8, .Ltable-.Lhere\ns_add_u32 s8, s8, s7\n{JUMP}"),
        ("gfx1030", "s_subvector_loop_begin s8, 2\ns_subvector_loop_end s8, -1"),
    ],
)
def test_code_that_may_be_jumped_to_is_not_dead(arch, way):
    assert codes(f"{way}\n.Ltable:\ns_endpgm\n{LOAD}\n{USE}\ns_endpgm", arch) == ["missing-wait"]


@pytest.mark.parametrize("other_way", ["s_setpc_b64 s[8:9]", "s_call_b64 s[30:31], body\ns_endpgm"])
def test_no_condition_is_trusted_where_another_way_leads_in(other_way):
    source = f"s_cbranch_scc1 body\n{other_way}\nbody:\n{LOAD}\ns_cbranch_scc0 use\n{WAIT}\nuse:\n{USE}\ns_endpgm"
    assert codes(source) == ["missing-wait"]


def guarded(first, second):
    """The load runs unless the first test holds, and its wait unless the second does."""
    return codes(f"{first}\ns_cbranch_scc1 a\n{LOAD}\na:\n{second}\ns_cbranch_scc1 b\n{WAIT}\nb:\n{USE}")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("s_cmp_eq_u32 s4, 1", "s_cmpk_eq_i32 s4, 1"),
        ("s_cmp_eq_u32 s4, 1", "s_mov_b32 s5, s4\ns_sub_i32 s5, s5, 1\ns_cmp_eq_i32 s5, 0"),
        ("s_and_b32 s5, s4, 7\ns_cmp_eq_u32 s5, 1", "s_and_b32 s6, s4, 7\ns_cmp_eq_u32 1, s6"),
        ("s_cmp_lt_u32 s4, 8", "s_cmp_eq_u32 s4, 3"),
        ("s_cmp_lg_u32 s4, 2", "s_cmp_gt_i32 s4, 5"),
    ],
)
def test_the_second_test_cannot_hold_without_the_first(first, second):
    assert guarded(first, second) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("s_cmp_eq_u32 s4, 1", "s_cmp_eq_u32 s4, 2"),
        ("s_cmp_eq_u32 s4, 1", "s_add_u32 s4, s4, 1\ns_cmp_eq_u32 s4, 1"),
        ("s_and_b32 s5, s4, 7\ns_cmp_eq_u32 s5, 1", "s_and_b32 s5, s4, 3\ns_cmp_eq_u32 s5, 1"),
        ("s_cmp_lt_u32 s4, 8", "s_cmp_lt_i32 s4, 8"),
        ("s_bitcmp1_b64 s[4:5],0", "s_bitcmp1_b64 s[4:5],1"),
        ("s_cmp_eq_u64 0, s[4:5]", "s_cmp_eq_u64 1, s[4:5]"),
        ("s_cmp_lt_u32 s[4:4], s[5:5]", "s_cmp_lt_u32 s[5:5], s[4:4]"),
        ("s_cmp_eq_u32 src_vccz, 0", "s_mov_b64 vcc, 0\ns_cmp_eq_u32 src_vccz, 0"),
    ],
)
def test_tests_that_only_look_alike(first, second):
    assert guarded(first, second) == ["missing-wait"]


def test_a_flag_tells_which_way_was_taken():
    source = (
        f"s_mov_b32 s4, 0\ns_cbranch_execz a\n{LOAD}\ns_mov_b32 s4, {{}}\na:\ns_cmp_eq_u32 s4, 1\ns_cbranch_scc0 b\n"
    )
    assert codes(source.format(1) + f"{WAIT}\nb:\n{USE}") == []
    assert codes(source.format(2) + f"{WAIT}\nb:\n{USE}") == ["missing-wait"]


@pytest.mark.parametrize("distance", ["4", "there-here"])
def test_a_jump_by_a_distance_in_bytes(distance):
    source = f"global_load_b32 v0, v[2:3], off\ns_add_pc_i64 {distance}\nhere: s_endpgm\nthere: {USE}\ns_endpgm"
    assert codes(source, "gfx1250") == ["missing-wait"]


def test_a_call_that_is_not_yet_linked_leads_elsewhere():
    call = "s_getpc_b64 s[8:9]\ns_add_u32 s8, s8, lit(0x0)\n\t0000004c:  R_AMDGPU_REL32_LO f+0x4\ns_addc_u32 s9, s9, 0"
    assert codes(f"{call}\n{USE}\n{LOAD}\ns_swappc_b64 s[30:31], s[8:9]\ns_endpgm") == []
