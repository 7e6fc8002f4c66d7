import pytest

from tests.marked import open_document


@pytest.mark.parametrize(
    ("banks", "found"), [(0x00, []), (0x01, ["v256 is read"]), (0x40, ["v256 is over"]), (0x82, [])]
)
def test_the_same_number_is_another_register_in_another_bank(banks, found):
    source = f"s_set_vgpr_msb 0x40\nds_load_b32 v0, v1\ns_set_vgpr_msb {banks}\nv_mov_b32 v0, v0"
    assert [each.message[:12] for each in open_document(source, "gfx1250").findings()] == found


def test_a_range_may_run_into_the_next_bank():
    source = "ds_load_b128 v[254:257], v1\ns_set_vgpr_msb 1\nv_mov_b32 v2, v1"
    assert [each.message[:4] for each in open_document(source, "gfx1250").findings()] == ["v257"]
