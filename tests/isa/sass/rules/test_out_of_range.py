import pytest

from tests.marked import finding_on, is_quiet


@pytest.mark.parametrize(
    ("instruction", "marked", "limit"),
    [
        ("MOV R256, R1", "R256", "R0 to R254, or RZ"),
        ("MOV R0, R255", "R255", "R0 to R254, or RZ"),
        ("MOV R0, UR63", "UR63", "UR0 to UR62, or URZ"),
        ("@P7 MOV R0, R1", "@P7", "P0 to P6, or PT"),
        ("MOV R0, 0x100000000", "0x100000000", "0xffffffff"),
        ("MOV R0, R1, 0x10", "0x10", "0x0 to 0xf"),
        ("MOV R0, c[0x20][0x0]", "0x20", "0x0 to 0x1f"),
        ("MOV R0, c[0x0][0x10000]", "0x10000", "in steps of 4"),
        ("LDS R0, [R1+0x800000]", "0x800000", "-0x800000 to 0x7fffff"),
        ("BSYNC B16", "B16", "B0 to B15"),
        ("FADD R0, R1, 1e39", "1e39", "32-bit float"),
        ("HADD2 R0, R1, 70000, 0", "70000", "16-bit float"),
        ("LDS.128 R252, [R0]", "R252", "4 registers"),
        ("BRA 0x2", "0x2", "in steps of 4"),
    ],
)
def test_the_limit_is_named(instruction, marked, limit):
    finding = finding_on(instruction, marked, "out-of-range")
    assert limit in finding.message


def test_a_number_of_any_length_is_a_finding():
    finding_on("MOV R0, " + "9" * 9000, "9" * 9000, "out-of-range")


@pytest.mark.parametrize("text", ["MOV R254, -0x1", "IADD3 R0, R1, 0xffffffff, RZ", "MOV R0, c[0x3][0xfffc]"])
def test_either_sign_of_a_bit_pattern_fits(text):
    assert is_quiet(text)
