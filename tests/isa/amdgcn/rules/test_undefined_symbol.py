import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize("line", ["v_mov_b32 v[vgprOfset], 0", ".if vgprOfset\ns_nop 0\n.endif"])
def test_a_slip_of_a_name_that_is_set(line):
    assert codes(f".set vgprOffset, 4\n{line}") == ["undefined-symbol"]


def test_another_name_may_come_from_the_command_line():
    assert codes(".set TILE_M, 4\nv_mov_b32 v[TILE_N], 0") == ["skipped-code"]


@pytest.mark.parametrize("line", ["ds_write_b32 v0, v0 offset:lds_bsae", "v_lshl_add_u32 v1, v0, lds_bsae, v0"])
def test_a_slip_where_the_linker_cannot_help(line):
    assert "undefined-symbol" in codes(f".set lds_base, 4\n{line}")
    assert "undefined-symbol" not in codes(".set lds_base, 4\ns_mov_b32 s0, lds_bsae")
