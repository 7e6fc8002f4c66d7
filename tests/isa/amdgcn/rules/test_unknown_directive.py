from tests.isa.amdgcn.marked import codes


def test_only_a_whole_file_shows_that_it_is_no_macro():
    assert codes(".type k,@function\nk:\n.wait_all\ns_endpgm") == ["unknown-directive"]
    assert codes(".wait_all\ns_endpgm") == ["skipped-code"]
    assert codes(".macro .wait_all\ns_waitcnt 0\n.endm\n.type k,@function\nk:\n.wait_all\ns_endpgm") == []
