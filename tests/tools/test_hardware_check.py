from sass_lsp.isa.sass.check import function_of
from tests.marked import open_document
from tools.hardware_check.faults import data_faults


def faults(source):
    document = open_document(source)
    return [fault[:2] for fault in data_faults(function_of(document.frontend.regions()[0]))]


def test_only_faults_in_data_are_planted():
    assert faults("""
        [B------:R-:W0:-:S01]  S2R R0, SR_TID.X ;
        [B0-----:R-:W-:Y:S15]  IMAD.WIDE R2, R0, 0x4, R8 ;
        [B------:R-:W1:Y:S15]  LDG.E R4, desc[UR4][R2.64] ;
        [B------:R-:W-:Y:S15]  NOP ;
        [B-1----:R-:W-:-:S05]  FADD R5, R4, R4 ;
        [B------:R-:W-:-:S01]  STG.E desc[UR4][R2.64], R5 ;
        [B------:R-:W-:-:S05]  EXIT ;
    """) == [(4, "drop a wait"), (4, "cut a stall")]


def test_a_load_whose_address_is_overwritten_and_a_kernel_with_a_branch_are_left_alone():
    load = (
        "[B------:R-:W1:-:S01] LDG.E R4, desc[UR4][R2.64] ;\n[B-1----:R-:W-:-:S01] {} ;\n[B------:R-:W-:-:S05] EXIT ;"
    )
    assert faults(load.format("MOV R5, R4")) == [(1, "drop a wait")]
    assert faults(load.format("MOV R2, R4")) == faults(load.format("@P0 BRA 0x0")) == []
