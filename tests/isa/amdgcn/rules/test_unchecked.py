import pytest

from tests.isa.amdgcn.marked import codes
from tests.marked import open_document


@pytest.mark.parametrize("source", ["v_mov_b32 v0, from_the_linker", "s_branch elsewhere", ".macro m\ns_nop 0\n.endm"])
def test_what_cannot_apply_is_a_note(source):
    assert codes(source) == ["unchecked"]


@pytest.mark.parametrize("gap", [".rept 1000000\ns_setprio 0\n.endr", ".macro deep\ndeep\n.endm\ndeep"])
def test_an_expansion_past_its_limit_fails_the_check_and_may_wait(gap):
    assert codes(f"ds_read_b32 v0, v1\n{gap}\nv_mov_b32 v2, v0") == ["over-limit"]


def test_a_chip_without_a_table_is_not_clean():
    (finding,) = open_document('.amdgcn_target "amdgcn-amd-amdhsa--gfx700"\ns_endpgm', None).findings()
    assert (finding.severity.label, "gfx700 is not a known chip" in finding.message) == ("warning", True)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("v_add_f64 v[1:2], v[2:3], v[4:5]", []),
        ("s_wait_kmcnt 0", []),
        ("v_mov_b32 v0, v1\ns_load_dwordx4 s[2:5], s[0:1], 0", ["misaligned-register"]),
        ("ds_read_b32 v0, v1\nv_mov_b32 v2, v0", ["missing-wait"]),
    ],
)
def test_with_no_chip_only_what_is_wrong_on_all_that_fit(source, expected):
    assert [code for code in codes(source, None) if code != "unchecked"] == expected
