from tests import ordering
from tests.isa.amdgcn.marked import codes


def test_any_wait_will_do_since_buffers_take_turns():
    source = "global_load_lds_dword v[0:1], off\n{}\nds_read_b32 v2, v3\nds_read_b32 v4, v3"
    assert codes(source.format("s_nop 0")) == ["unawaited-copy"]
    assert codes(source.format("s_waitcnt vmcnt(4)")) == []


def test_a_read_may_be_of_what_lds_holds_already():
    later = "global_load_lds_dword v[0:1], off\nds_read_b32 v2, v3"
    assert codes(f"global_load_lds_dword v[4:5], off\ns_waitcnt vmcnt(0)\n{later}") == []
    assert codes(f"ds_write_b32 v3, v4\n{later}") == []


def test_addresses_tell_which_copy_is_read():
    body = """
        v_readfirstlane_b32 s4, v1
        s_nop 4
        s_mov_b32 m0, s4
        s_nop 0
        global_load_lds_dword v1, s[0:1]
        global_load_lds_dword v1, s[0:1] offset:512
        s_waitcnt vmcnt(1)
        s_barrier
        ds_read_b32 v3, v2 offset:{}
    """
    assert ordering.codes(ordering.amdgcn(body.format(0))) == []
    text = ordering.amdgcn(body.format(512))
    assert ordering.codes(text) == ["unawaited-copy"]
    assert ordering.fixed(text) == text.replace("vmcnt(1)", "vmcnt(0)")
