import pytest

from tests.ordering import amdgcn, codes, findings, fixed

SWAP = "ds_write_b32 v1, v0\nds_read_b32 v3, v2"


@pytest.mark.parametrize("chip", ["gfx906", "gfx942", "gfx1030", "gfx1201"])
def test_the_editor_offers_a_barrier(chip):
    text = amdgcn(SWAP, chip=chip)
    (finding,) = findings(text)
    assert (finding.code, finding.fix.certain) == ("shared-race", False)
    assert codes(fixed(text)) == []


def test_one_wave_needs_none():
    assert codes(amdgcn(SWAP, block="64")) == []


def test_exec_turns_lanes_off():
    body = "v_cmp_gt_u32 vcc, 64, v0\ns_and_saveexec_b64 s[4:5], vcc\nds_write_b32 v1, v0\n{}\n{}"
    restore, read = "s_mov_b64 exec, s[4:5]", "ds_read_b32 v3, v2"
    assert codes(amdgcn(body.format(read, restore))) == []
    assert codes(amdgcn(body.format(restore, read))) == ["shared-race"]


def test_all_lanes_are_back_behind_a_branch_on_data():
    body = """
        global_load_dword v4, v1, s[0:1]
        s_waitcnt vmcnt(0)
        v_cmp_eq_u32 vcc, 0, v4
        s_and_saveexec_b64 s[4:5], vcc
        s_xor_b64 s[4:5], exec, s[4:5]
        s_andn2_saveexec_b64 s[4:5], s[4:5]
        s_or_b64 exec, exec, s[4:5]
    """
    assert codes(amdgcn(body + SWAP)) == ["shared-race"]


def test_both_addresses_of_a_pair_count():
    body = "ds_write_b32 v1, v0 offset:1024\nds_read2st64_b32 v[4:5], v1 offset0:4 offset1:{}"
    assert codes(amdgcn(body.format(5))) == ["shared-race"]
    assert codes(amdgcn(body.format(6))) == []


def test_v0_is_the_threads_index_only_in_a_kernel():
    assert codes(amdgcn(SWAP, block=None)) == ["shared-race"]
    assert codes(amdgcn(SWAP, block=None).partition(".amdhsa_kernel")[0]) == []


def test_the_blocks_size_is_among_the_hidden_arguments():
    body = """
        s_load_dword s4, s[0:1], 0x14
        s_waitcnt lgkmcnt(0)
        s_and_b32 s4, s4, 0xffff
        v_lshl_add_u32 v2, s4, 1, v1
        ds_write_b32 v1, v0
        ds_read_b32 v3, v2
    """
    metadata = """.amdgpu_metadata
amdhsa.kernels:
  - .args:
      - .offset: 20
        .size: 2
        .value_kind: hidden_group_size_x
    .symbol: k.kd
.end_amdgpu_metadata"""
    assert codes(amdgcn(body)) == []
    assert codes(amdgcn(body) + metadata) == ["shared-race"]


@pytest.mark.parametrize(
    ("chip", "exchange"),
    [
        ("gfx942", "ds_wrxchg_rtn_b32 v3, v2, v0"),
        ("gfx1100", "ds_storexchg_rtn_b32 v3, v2, v0"),
        ("gfx1201", "ds_storexchg_2addr_rtn_b32 v[4:5], v2, v0, v0 offset1:1"),
    ],
)
def test_an_exchange_is_atomic_under_each_name(chip, exchange):
    assert codes(amdgcn(f"ds_add_u32 v1, v0\n{exchange}", chip=chip)) == []
    assert codes(amdgcn(f"ds_write_b32 v1, v0\n{exchange}", chip=chip)) == ["shared-race"]
