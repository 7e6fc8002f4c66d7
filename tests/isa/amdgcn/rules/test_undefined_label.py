from tests.isa.amdgcn.marked import codes


def test_it_is_an_error_only_in_a_whole_file():
    assert codes(".type k,@function\nk:\ns_branch done") == ["undefined-label"]
    assert codes("s_branch done") == ["unchecked"]
    assert codes('.include "more.inc"\n.type k,@function\nk:\ns_branch done') == ["skipped-code", "unchecked"]
