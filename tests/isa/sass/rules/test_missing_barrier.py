import pytest

from tests.marked import check, open_document


def test_a_result_without_a_barrier():
    (finding,) = check("""
        [B------:R-:W-:Y:S15]  S2R R2, SR_TID.X ;
        [B------:R-:W-:-:S05]  MOV R0, R2 ;
        //                             ^^ error: missing-barrier
    """)
    assert finding.message == "R2 is read before S2R on line 1 has written it: it sets no write barrier to wait for."
    assert not finding.fix.certain


def test_a_source_without_a_barrier():
    check("""
        [B------:R-:W-:-:S02]  STG.E desc[UR4][R4.64], R2 ;
        [B------:R-:W-:-:S05]  MOV R4, RZ ;
        //                         ^^ error: missing-barrier
    """)


def test_the_last_of_an_in_order_unit_carries_the_barrier():
    check("""
        [B------:R-:W-:-:S02]  MUFU.RCP R2, R4 ;
        [B------:R-:W0:-:S02]  I2F R3, R5 ;
        [B0-----:R-:W-:-:S05]  FADD R0, R2, R3 ;
    """)


def test_a_result_that_nobody_reads_needs_none():
    check("""
        [B------:R-:W-:-:S01]  LDC R1, c[0x0][0x28] ;
        [B------:R-:W-:-:S05]  EXIT ;
    """)


@pytest.mark.parametrize(("arch", "codes"), [("sm_90", []), ("sm_86", ["missing-barrier"]), (None, ["unchecked"])])
def test_double_precision_is_of_variable_latency_on_some_chips_only(arch, codes):
    source = "[B------:R-:W-:Y:S15] DADD R2, R4, R6 ;\n[B------:R-:W-:-:S05] MOV R0, R2 ;"
    assert [finding.code for finding in open_document(source, arch).findings()] == codes


def test_one_barrier_on_the_last_would_do_so_it_is_one_finding():
    check("""
        [B------:R-:W-:-:S02]  STS [R4], R2 ;
        [B------:R-:W-:-:S02]  STS [R4+0x4], R3 ;
        [B------:R-:W-:-:S02]  STS [R4+0x8], R5 ;
        [B------:R-:W-:-:S05]  MOV R4, RZ ;
        //                         ^^ error: missing-barrier
    """)


def test_a_barrier_of_an_operation_whose_unit_is_unknown_is_not_offered():
    check("""
        [B------:R-:W-:-:S02]  MUFU.RCP R2, R4 ;
        [B------:R-:W3:-:S02]  MATCH.ANY R6, R7 ;
        [B------:R-:W-:-:S05]  MOV R0, R2 ;
        //                             ^^ error: missing-barrier
    """)


def test_a_barrier_on_an_instruction_without_operands_covers_nothing():
    check("""
        [B------:R-:W-:-:S02]  LDS R2, [R4] ;
        [B------:R-:W3:-:S02]  NOP ;
        [B---3--:R-:W-:-:S05]  MOV R0, R2 ;
        //                             ^^ error: missing-barrier
    """)
