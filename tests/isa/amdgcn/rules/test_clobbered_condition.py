import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize(
    ("setter", "clobber", "reader"),
    [
        ("s_cmp_eq_u32 s0, 0", "s_lshl_b32 s1, s1, 2", "s_cselect_b32 s2, 1, 0"),
        ("s_cmp_eq_u32 s0, 0", "s_add_u32 s4, s4, 8\ns_addc_u32 s5, s5, 0", "s_cselect_b32 s2, 1, 0"),
        ("s_add_u32 s4, s4, 8", "s_and_b32 s1, s1, 3", "s_addc_u32 s5, s5, 0"),
        ("s_add_u32 s4, s4, 8", "s_add_u32 s0, s0, 1", "s_addc_u32 s5, s5, 0"),
        ("v_cmp_eq_u32 vcc, v0, v1", "v_add_co_u32 v2, vcc, 4, v2", "v_cndmask_b32 v0, v0, v1, vcc"),
        ("v_add_co_u32 v2, vcc, 4, v2", "v_cmp_eq_u32 vcc, v0, v1\ns_nop 0", "v_addc_co_u32 v3, vcc, 0, v3, vcc"),
    ],
)
def test_the_order_decides(setter, clobber, reader):
    assert codes(f"{setter}\n{clobber}\n{reader}") == ["clobbered-condition"]
    assert codes(f"{setter}\n{reader}\n{clobber}") == []


@pytest.mark.parametrize(
    "source",
    [
        "s_cmp_eq_u32 s0, 0\ns_cselect_b32 s2, 1, 0\ns_and_b32 s1, s1, 3\ns_cselect_b32 s2, 1, 0",
        "v_cmp_eq_u32 vcc, v0, v1\ns_mov_b64 vcc, s[0:1]\nv_cndmask_b32 v0, v0, v1, vcc",
        "s_add_u32 s0, s0, 1\ns_add_u32 s4, s4, 8\ns_addc_u32 s5, s5, 0",
        "s_cmp_eq_u32 s0, 0\ns_addc_u32 s5, s5, 0",
        "s_add_u32 s4, s4, s9\ns_bitcmp0_b32 s0, 3\ns_addc_u32 s5, s20, 0",
    ],
)
def test_what_is_meant(source):
    assert codes(source) == []
