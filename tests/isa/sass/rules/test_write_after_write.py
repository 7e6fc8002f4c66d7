from tests.marked import check


def test_a_pending_result_is_overwritten():
    (finding,) = check("""
        [B------:R-:W3:-:S02]  LDG.E.64 R6, desc[UR4][R4.64] ;
        [B------:R-:W-:-:S05]  MOV R7, RZ ;
        //                         ^^ error: write-after-write
    """)
    assert finding.message == "R7 is overwritten before LDG.E.64 on line 1 has written it: wait for barrier 3."


def test_only_a_unit_that_delivers_in_order_may_overwrite_its_own_result():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W0:-:S02]  SHFL.IDX PT, R6, R0, R1, 0x1f ;
        [B------:R-:W1:-:S02]  LDG.E R7, desc[UR4][R4.64] ;
        [B------:R-:W1:-:S02]  LDG.E R7, desc[UR4][R8.64] ;
        //                           ^^ error: write-after-write
    """)


def test_opposite_guards_write_one_register():
    check("""
        [B------:R-:W0:-:S02]  @P0 LDG.E R6, desc[UR4][R4.64] ;
        [B------:R-:W-:-:S05]  @!P0 MOV R6, RZ ;
    """)


def test_a_read_and_a_write_of_one_pending_register_are_one_finding():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  FADD R6, R6, R0 ;
        //                              ^^ error: missing-wait
    """)


def test_before_ampere_a_global_load_may_replace_anothers_result():
    source = """
        [B------:R-:W2:-:S02]  LDG.E.SYS R6, [R4] ;
        [B------:R-:W2:-:S02]  LDG.E.SYS R6, [R8] ;
    """
    check(source, "sm_75")
