import pytest

from tests.isa.amdgcn.marked import codes

STORE = "global_store_dword v[0:1], v2, off"


@pytest.mark.parametrize(
    "save", ["s_and_saveexec_b64 s[4:5], vcc", "s_mov_b64 s[4:5], exec\nv_cmpx_gt_u32 vcc, 16, v0"]
)
@pytest.mark.parametrize(
    ("behind", "found"),
    [
        (STORE, ["unrestored-exec"]),
        (f"s_or_b64 exec, exec, s[4:5]\n{STORE}", []),
        (f"s_mov_b64 exec, -1\n{STORE}", []),
        ("", []),
    ],
)
def test_behind_the_skipped_part(save, behind, found):
    assert codes(f"{save}\ns_cbranch_execz done\n{STORE}\ndone:\n{behind}\ns_endpgm") == found


def test_a_loop_may_switch_its_lanes_off_one_by_one():
    assert codes(f"again:\n{STORE}\ns_and_saveexec_b64 s[4:5], vcc\ns_cbranch_execnz again\ns_endpgm") == []
