from tests.ordering import amdgcn, codes

BODY = """
    v_cmp_gt_u32 vcc, 64, v0
    s_and_saveexec_b64 s[4:5], vcc
    {}
    ds_write_b32 v1, v0
    s_waitcnt lgkmcnt(0)
    s_barrier
    done:
    s_mov_b64 exec, s[4:5]
    ds_read_b32 v3, v2
"""


def test_only_a_branch_takes_a_wave_past_it():
    assert codes(amdgcn(BODY.format("s_cbranch_execz done"))) == ["divergent-barrier"]
    assert codes(amdgcn(BODY.format(""))) == []


def test_waves_may_meet_from_two_copies_of_the_code():
    arm = "ds_write_b32 v1, v0\ns_waitcnt lgkmcnt(0)\ns_barrier\nds_read_b32 v3, v2\n"
    assert codes(amdgcn(f"v_cmp_gt_u32 vcc, 64, v0\ns_cbranch_vccz other\n{arm}s_endpgm\nother:\n{arm}")) == []
