import pytest

from sass_lsp.isa.sass.chips import FAMILIES
from tests.marked import check, open_document


@pytest.mark.parametrize("arch", FAMILIES)
def test_plain_arithmetic_takes_four_cycles_on_every_chip(arch):
    source = """
        [B------:R-:W-:-:S02]  FFMA R2, R4, R5, R6 ;
        [B------:R-:W-:-:S01]  NOP ;
        [B------:R-:W-:-:S01]  FFMA R0, R2, R3, R6 ;
        //                              ^^ warning: short-stall
        [B------:R-:W-:-:S01]  FFMA R1, R2, R3, R6 ;
    """
    (finding,) = check(source, arch)
    assert finding.message == "R2 is read 3 cycles after FFMA on line 1 issues, and needs at least 4."


@pytest.mark.parametrize(("arch", "cycles"), [("sm_75", 12), ("sm_86", 13), ("sm_90", 13), ("sm_120", 13)])
def test_a_guard_is_needed_much_earlier_than_an_operand(arch, cycles):
    def codes(stall, reader):
        source = f"[B------:R-:W-:Y:S{stall:02}] ISETP.GE.AND P0, PT, R0, R1, PT ;\n[B------:R-:W-:-:S01] {reader} ;"
        return [finding.code for finding in open_document(source, arch).findings()]

    assert codes(cycles - 1, "@P0 EXIT") == ["short-stall"]
    assert codes(cycles, "@P0 EXIT") == codes(6, "SEL R2, R0, R1, P0") == []


def test_a_stall_of_zero_drains_the_pipeline():
    check("""
        [B------:R-:W-:Y:S00]  FADD R2, R4, R5 ;
        [B------:R-:W-:-:S01]  FADD R0, R2, R3 ;
    """)


def test_across_a_loop_edge():
    check("""
        .L_top:
        [B------:R-:W-:-:S01]  @P1 EXIT ;
        //                     ^^^ warning: short-stall
        [B------:R-:W-:-:S02]  ISETP.GE.AND P1, PT, R0, R1, PT ;
        [B------:R-:W-:-:S05]  BRA `(.L_top) ;
    """)


def test_one_short_stall_is_one_finding():
    check("""
        [B------:R-:W-:-:S01]  FADD R2, R4, R5 ;
        [B------:R-:W-:-:S01]  FADD R0, R2, R2 ;
        //                              ^^ warning: short-stall
        [B------:R-:W-:-:S01]  FADD R1, R2, R3 ;
    """)


def test_a_matrix_product_takes_much_longer():
    source = """
        [B------:R-:W-:-:S08]  HMMA.16816.F32 R4, R8, R12, R4 ;
        [B------:R-:W-:-:S01]  FMUL R0, R4, R1 ;
        //                              ^^ warning: short-stall
    """
    check(source, "sm_86")


def test_past_a_call_that_is_not_taken():
    check("""
        [B------:R-:W-:-:S01]  FADD R2, R4, R5 ;
        [B------:R-:W-:-:S01]  @P0 CALL.REL.NOINC `(.L_helper) ;
        [B------:R-:W-:-:S05]  FADD R0, R2, R3 ;
        //                              ^^ warning: short-stall
        [B------:R-:W-:-:S05]  EXIT ;
        .L_helper:
        [B------:R-:W-:-:S05]  RET.REL.NODEC R20 0x0 ;
    """)


@pytest.mark.parametrize(
    ("arch", "producer"),
    [("sm_86", "SGXT R2, R4, 0x8"), ("sm_90", "CS2R R2, SRZ"), ("sm_100", "DFMA R2, R4, R6, R8")],
)
def test_no_result_is_ready_after_one_cycle(arch, producer):
    source = f"[B------:R-:W-:-:S01] {producer} ;\n[B------:R-:W-:-:S05] FADD R0, R2, R2 ;"
    assert [finding.code for finding in open_document(source, arch).findings()] == ["short-stall"]


def test_an_operation_that_is_compiled_both_ways_needs_no_stall_behind_a_wait():
    source = """
        [B------:R-:W0:-:S02]  DFMA R2, R4, R6, R8 ;
        [B0-----:R-:W-:-:S05]  FADD R0, R2, R2 ;
    """
    check(source, "sm_100")


@pytest.mark.parametrize("arch", ["sm_86", "sm_87", "sm_88", "sm_89"])
def test_a_carry_is_ready_with_its_sum(arch):
    """ptxas leaves these four cycles."""
    source = """
        [B------:R-:W-:-:S04]  IMAD.HI.U32 R6, P0, R3, R4, R2 ;
        [B------:R-:W-:-:S01]  IMAD.X R5, RZ, RZ, RZ, P0 ;
    """
    check(source, arch)
