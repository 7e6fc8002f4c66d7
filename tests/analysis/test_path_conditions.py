"""A load and its wait under one condition are safe, unless the condition can change between them."""

import pytest

from tests.marked import open_document

SASS = """
[B------:R-:W-:-:S05] @P0 BRA a ;
[B------:R-:W0:-:S02] LDS R0, [R1] ;
a: [B------:R-:W-:Y:S13] {} ;
[B------:R-:W-:-:S05] @{} BRA b ;
[B0-----:R-:W-:-:S02] NOP ;
b: [B------:R-:W-:-:S05] FADD R2, R0, R0 ;
"""
AMDGCN = """
s_cmp_eq_u32 s0, 0
s_cbranch_scc1 a
ds_read_b32 v0, v1
a: {}
{}
s_cbranch_scc1 b
s_waitcnt lgkmcnt(0)
b: v_mov_b32 v2, v0
"""


@pytest.mark.parametrize(
    ("source", "chip", "is_safe"),
    [
        (SASS.format("NOP", "P0"), "sm_90", True),
        (SASS.format("NOP", "!P0"), "sm_90", False),
        (SASS.format("NOP", "P1"), "sm_90", False),
        (SASS.format("ISETP.NE.AND P0, PT, R5, RZ, PT", "P0"), "sm_90", False),
        (AMDGCN.format("s_nop 0", ""), "gfx942", True),
        (AMDGCN.format("s_add_u32 s1, s1, 1", "s_cmp_eq_u32 s0, 0"), "gfx942", True),
        (AMDGCN.format("s_add_u32 s1, s1, 1", "s_cmp_lg_u32 s0, 0"), "gfx942", False),
        (AMDGCN.format("s_add_u32 s1, s1, 1", "s_cmp_eq_u32 s0, 1"), "gfx942", False),
        (AMDGCN.format("s_add_u32 s0, s0, 1", "s_cmp_eq_u32 s0, 0"), "gfx942", False),
        (AMDGCN.format("s_add_u32 s1, s1, 1", ""), "gfx942", False),
    ],
)
def test_a_path_that_contradicts_an_unchanged_condition_is_ruled_out(source, chip, is_safe):
    source = source.replace("a: [", "a:\n[").replace("b: [", "b:\n[")
    assert [finding.code for finding in open_document(source, chip).findings()] == ["missing-wait"] * (not is_safe)
