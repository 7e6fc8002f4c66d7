from tests.marked import check


def test_a_barrier_on_plain_arithmetic():
    check("""
        [B------:R-:W2:-:S04]  IADD3 R2, R4, R5, RZ ;
        //          ^^ warning: ineffective-barrier
    """)


def test_it_does_not_stand_in_for_the_stall():
    check("""
        [B------:R-:W2:-:S02]  FADD R2, R4, R5 ;
        //          ^^ warning: ineffective-barrier
        [B--2---:R-:W-:-:S02]  FADD R0, R2, R5 ;
        //                              ^^ warning: short-stall
    """)


def test_it_is_right_where_the_same_instruction_has_a_variable_latency():
    check("[B------:R-:W2:-:S04]  DADD R2, R4, R6 ;", "sm_86")
