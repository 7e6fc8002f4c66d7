import pytest

from tests.marked import open_document


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ("v_mov_b32 v7, 0", None),
        ("v_mov_b32 v11, 0", None),
        ("v_accvgpr_write_b32 a0, 0\nv_mov_b32 v8, 0", "warning"),
        ("v_mov_b32 v16, 0", "error"),
        ("v_accvgpr_write_b32 a5, 0", "warning"),
        ("s_mov_b32 s40, 0", "error"),
    ],
)
def test_each_file_has_its_own_limit(line, severity):
    keys = ".amdhsa_next_free_vgpr 12\n.amdhsa_accum_offset 8\n.amdhsa_next_free_sgpr 10"
    document = open_document(
        f"k:\n{line}\ns_endpgm\nother: v_mov_b32 v99, 0\n.amdhsa_kernel k\n{keys}\n.end_amdhsa_kernel", "gfx942"
    )
    assert [finding.severity.label for finding in document.findings()] == [severity] * bool(severity)
