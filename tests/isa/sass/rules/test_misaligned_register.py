import pytest

from tests.marked import finding_on, is_quiet


@pytest.mark.parametrize(
    ("instruction", "marked", "remedy"),
    [
        ("LDS.64 R7, [R2]", "R7", "use R6 or R8"),
        ("STS.128 [R2], R6", "R6", "use R4 or R8"),
        ("LDG.E R0, desc[UR4][R3.64]", "R3", "use R2 or R4"),
        ("LDG.E R0, desc[UR5][R2.64]", "UR5", "use UR4 or UR6"),
        ("IMAD.WIDE R2, R1, R3, R5", "R5", "use R4 or R6"),
        ("DADD R0, R3, R4", "R3", "use R2 or R4"),
    ],
)
def test_misaligned(instruction, marked, remedy):
    assert finding_on(instruction, marked, "misaligned-register").help == remedy


@pytest.mark.parametrize("instruction", ["LDS R7, [R3]", "IMAD.WIDE R2, R1, R3, RZ", "STS.128 [R1], RZ"])
def test_single_registers_and_rz_have_no_alignment(instruction):
    assert is_quiet(instruction)
