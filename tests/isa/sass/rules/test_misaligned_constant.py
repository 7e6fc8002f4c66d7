import pytest

from tests.marked import finding_on, is_quiet


@pytest.mark.parametrize(
    ("instruction", "offset", "severity"),
    [
        ("MOV R0, c[0x0][0x2a]", "0x2a", "error"),
        ("LDC R0, c[0x0][0x2a]", "0x2a", "error"),
        ("LDC.U16 R0, c[0x0][0x29]", "0x29", "error"),
        ("ULDC.64 UR4, c[0x0][0x214]", "0x214", "error"),
        ("DADD R0, R2, c[0x0][0x214]", "0x214", "warning"),
    ],
)
def test_misaligned(instruction, offset, severity):
    assert finding_on(instruction, offset, "misaligned-constant").severity.label == severity


@pytest.mark.parametrize("text", ["LDC.U8 R0, c[0x0][0x29]", "LDC.64 R0, c[0x0][R2+0x4]", "FADD R0, R2, c[0x0][0x214]"])
def test_narrow_and_indexed_reads_are_left_alone(text):
    assert is_quiet(text)
