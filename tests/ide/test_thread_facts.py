import pytest

from sass_lsp.ide.hover import hover
from tests.marked import at_cursor
from tests.ordering import amdgcn, sass


def shown(text):
    return " ".join(hover(*at_cursor(text, None if ".amdgcn_target" in text else "sm_90")).text.split())


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("IADD3 $0R2, R1, 0x200, RZ", "4 * tid.x + 0x200"),
        ("IADD3 R2, $0R1, 0x200, RZ", "4 * tid.x "),
        ("IADD3 $0R2, -R0, 0x3f, RZ", "-tid.x + 0x3f"),
        ("LOP3.LUT $0R2, R0, 0x1f, RZ, 0xc0, !PT", "lane "),
        ("LOP3.LUT $0R2, R0, 0x1, RZ, 0x3c, !PT", "from thread 0 on, 0x1 0x0 0x3 0x2"),
        ("LDC $0R2, c[0x0][0x210]", "uniform"),
        ("LDC R2, c[0x0][0x210]\nIADD3 $0R2, R2, R1, RZ", "4 * tid.x + a uniform value"),
        ("ISETP.LT.AND $0P0, PT, R0, 0x28, PT", "true in threads 0 to 39"),
    ],
)
def test_the_value_of_a_register(body, value):
    assert f"value {value}" in shown(sass(body + "\nEXIT"))


def test_loaded_data_has_none():
    assert "value 0" not in shown(sass("LDS $0R2, [R1]\nEXIT")).partition("bits")[0]
    assert "not compared" in shown(sass("LDS R2, [R1]\n$0STS [R2], R0\nEXIT"))


def test_a_vgpr():
    assert "value 4 * tid.x + 0x10" in shown(amdgcn("v_add_u32 $0v3, 16, v1"))


def test_a_barrier_lists_what_it_separates():
    text = shown(sass("STS [R1], R0\nSTS [R1+0x100], R0\n$0BAR.SYNC 0x0\nLDS R2, [RZ]\nEXIT"))
    assert "before STS on lines 4, 5 behind LDS on line 7" in text


def test_the_banks_of_an_access():
    assert "banks 0 1 2 3 " in shown(sass("$0STS [R1], R0\nEXIT"))
    assert "conflict 2 words in one of 32 banks" in shown(sass("IADD3 R2, R1, R1, RZ\n$0STS [R2], R0\nEXIT"))
