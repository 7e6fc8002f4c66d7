import pytest

from sass_lsp.ide.hover import hover
from sass_lsp.isa.sass.ide.truth_tables import formula
from tests.marked import at_cursor


def shown(source, arch="sm_90"):
    return " ".join(hover(*at_cursor(source, arch)).text.split())


def test_every_formula_gives_back_its_table():
    for table in range(256):
        assert eval(formula(table, "abc"), {"a": 0xF0, "b": 0xCC, "c": 0xAA}) & 0xFF == table


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("$0LOP3.LUT R0, R1, R2, R3, 0x96, !PT", "R0 = R1 ^ R2 ^ R3"),
        ("LOP3.LUT R0, R1, 0xff, RZ, $00xc0, !PT", "R0 = R1 & 0xff"),
        ("$0LOP3.LUT P0, RZ, R1, R2, RZ, 0xfc, !PT", "P0 = (R1 | R2) != 0"),
        ("$0LOP3.LUT R0, RZ, R2, RZ, 0x33, !PT", "R0 = ~R2"),
        ("$0ULOP3.LUT UR4, UR5, UR5, URZ, 0x3c, !UPT", "UR4 = 0"),
        ("$0PLOP3.LUT P0, PT, P1, P2, PT, 0x20, 0x0", "P0 = P1 & !P2"),
        ("$0PLOP3.LUT P0, PT, PT, PT, PT, 0x80, 0x0", "P0 = true"),
        ("$0PRMT R0, R1, 0x5410, R2", "R0 = R2.B1, R2.B0, R1.B1, R1.B0"),
        ("$0PRMT R0, R1, 0x8880, RZ", "R0 = sign of R1.B0, sign of R1.B0, sign of R1.B0, R1.B0"),
        ("MOV R0, $00x3dcccccd", "0x3dcccccd is 0.1 if read as a float"),
        ("FMUL R0, R1, $00.5", "0.5 is 0x3f000000"),
        ("$0HFMA2.MMA R0, -RZ, RZ, 1.875, 0", "together are 0x3f800000, or 1.0"),
    ],
)
def test_hover_works_it_out(source, words):
    assert words in shown(source)


@pytest.mark.parametrize("source", ["MOV R0, $00x10", "IMAD.WIDE.U32 R0, R2, $00x38e38e39, RZ"])
def test_a_small_integer_or_a_multiplier_is_not_offered_as_a_float(source):
    assert "float" not in shown(source)


# The offsets are those in nvcc's code for examples/saxpy.cu.
@pytest.mark.parametrize(("arch", "first"), [("sm_75", 0x160), ("sm_86", 0x160), ("sm_90", 0x210), ("sm_120", 0x380)])
def test_the_constant_slots_of_each_chip(arch, first):
    assert "is the first kernel parameter" in shown(f"LDC R0, $0c[0x0][{first:#x}]", arch)
    assert "is byte 8 of the kernel's parameters" in shown(f"$0LDC R0, c[0x0][{first + 8:#x}]", arch)
    assert "blockDim.x" in shown(f"LDC R0, $0c[0x0][{0x360 if arch == 'sm_120' else 0:#x}]", arch)
    assert "parameter" not in shown(f"LDC R0, $0c[0x3][{first:#x}]", arch)
