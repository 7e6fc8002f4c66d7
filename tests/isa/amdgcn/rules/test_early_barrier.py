from tests.ordering import amdgcn, codes, fixed


def test_a_write_has_not_ended():
    text = amdgcn("ds_write_b32 v1, v0\ns_barrier\nds_read_b32 v3, v2")
    assert codes(text) == ["early-barrier"]
    assert fixed(text) == text.replace("s_barrier", "s_waitcnt lgkmcnt(0)\ns_barrier") and codes(fixed(text)) == []


def test_the_count_lets_only_younger_reads_stay():
    reads = "ds_read_b32 v3, v2\nds_read_b32 v4, v2 offset:1024\ns_waitcnt lgkmcnt(2)\ns_barrier\nds_write_b32 v1, v0"
    text = amdgcn(reads)
    assert codes(text) == ["early-barrier"]
    assert fixed(text) == text.replace("lgkmcnt(2)", "lgkmcnt(1)") and codes(fixed(text)) == []


def test_the_signal_of_a_split_barrier_counts():
    body = "ds_store_b32 v1, v0\n{}\n{}\ns_barrier_wait -1\nds_load_b32 v3, v2"
    wait, signal = "s_wait_dscnt 0", "s_barrier_signal -1"
    assert codes(amdgcn(body.format(signal, wait), chip="gfx1201")) == ["early-barrier"]
    assert codes(amdgcn(body.format(wait, signal), chip="gfx1201")) == []
