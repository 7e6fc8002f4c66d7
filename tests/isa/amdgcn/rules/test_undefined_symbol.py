import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize("line", ["v_mov_b32 v[vgprOfset], 0", ".if vgprOfset\ns_nop 0\n.endif"])
def test_a_slip_of_a_name_that_is_set(line):
    assert codes(f".set vgprOffset, 4\n{line}") == ["undefined-symbol"]


def test_another_name_may_come_from_the_command_line():
    assert codes(".set TILE_M, 4\nv_mov_b32 v[TILE_N], 0") == ["skipped-code"]
