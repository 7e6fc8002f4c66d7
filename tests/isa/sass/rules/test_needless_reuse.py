from tests.marked import check


def test_the_register_is_overwritten_first():
    check("""
        [B------:R-:W-:-:S01]  FMUL R0, R2.reuse, R3.reuse ;
        //                                ^^^^^^ hint: needless-reuse
        [B------:R-:W-:-:S01]  MOV R2, RZ ;
        [B------:R-:W-:-:S01]  FMUL R1, R5, R3 ;
    """)


def test_yielding_gives_the_cache_away():
    check("""
        [B------:R-:W-:Y:S01]  FMUL R0, R2.reuse, R3 ;
        //                                ^^^^^^ hint: needless-reuse
        [B------:R-:W-:-:S01]  FMUL R1, R2, R4 ;
    """)


def test_what_follows_a_fragment_is_not_known():
    check("[B------:R-:W-:-:S01]  FMUL R0, R2.reuse, R3 ;")


def test_an_illegal_reuse_is_not_needless_as_well():
    check("""
        [B------:R-:W-:Y:S05]  IMAD.IADD R3.reuse, RZ, 0x1, RZ ;
        //                                 ^^^^^^ error: illegal-operands
    """)
