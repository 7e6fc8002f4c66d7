from tests.marked import finding_on, is_quiet


def test_two_values_of_one_field():
    assert finding_on("FADD.RM.RZ R0, R1, R2", ".RZ", "illegal-modifiers").message.endswith("legal: .RM or .RZ.")


def test_a_modifier_twice():
    finding_on("FADD.FTZ.FTZ R0, R1, R2", ".FTZ", "illegal-modifiers")


def test_a_missing_modifier():
    finding = finding_on("ISETP.GE P0, PT, R0, R1, PT", "ISETP.GE", "illegal-modifiers")
    assert finding.message == "ISETP needs .AND, .OR or .XOR here."


def test_modifiers_of_different_forms():
    finding_on("IMAD.WIDE.HI R0, R1, R2, R4", "IMAD.WIDE.HI", "illegal-modifiers")


def test_an_alias_must_fit_its_operands_but_need_not_be_written():
    assert finding_on("IMAD.SHL.U32 R0, R1, 0x6, RZ", ".SHL", "illegal-modifiers").help == "remove .SHL"
    assert is_quiet("IMAD.SHL.U32 R0, R1, 0x4, RZ")
    assert is_quiet("IMAD.U32 R0, R1, 0x4, RZ")


def test_the_order_of_types_has_a_meaning():
    assert is_quiet("F2F.F64.F32 R2, R5")
    assert is_quiet("F2F.F32.F64 R5, R2")
    assert finding_on("I2FP.S32.F32 R0, R1", "I2FP.S32.F32", "illegal-modifiers").message.endswith(".F32.S32.")


def test_independent_modifiers_come_in_any_order():
    assert is_quiet("FADD.RZ.FTZ R0, R1, R2")
