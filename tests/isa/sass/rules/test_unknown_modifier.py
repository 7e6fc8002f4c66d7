from tests.marked import finding_on, is_quiet


def test_the_nearest_spelling_is_offered():
    finding = finding_on("IMAD.WIED R2, R0, 0x4, R6", ".WIED", "unknown-modifier")
    assert finding.message == "IMAD has no modifier .WIED. Did you mean .WIDE?"


def test_a_modifier_of_another_instruction():
    assert finding_on("MOV.FTZ R0, R1", ".FTZ", "unknown-modifier").help == "MOV takes no modifiers"


def test_case_does_not_matter():
    assert is_quiet("vimnmx.s16X2 r0, r1, R2, !pt")


def test_a_habit_from_ptx_gets_advice_that_keeps_its_meaning():
    assert finding_on("FADD.RN R0, R1, R2", ".RN", "unknown-modifier").message.endswith("leave the modifier out.")
    assert finding_on("LDG.E.NC R0, desc[UR4][R2.64]", ".NC", "unknown-modifier").message.endswith(".CONSTANT?")
