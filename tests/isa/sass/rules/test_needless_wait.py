from tests.marked import check


def test_a_barrier_that_nothing_before_sets():
    check("""
        .section .text.k,"ax",@progbits
        [B--2---:R-:W-:-:S02]  NOP ;
    //   ^^^^^^^ hint: needless-wait
        [B------:R-:W2:-:S02]  S2R R0, SR_TID.X ;
        [B--2---:R-:W-:-:S05]  EXIT ;
    """)


def test_the_last_turn_of_a_loop_may_have_set_it():
    check("""
        .section .text.k,"ax",@progbits
        .L_top:
        [B--2---:R-:W2:-:S02]  S2R R0, SR_TID.X ;
        [B------:R-:W-:-:S05]  BRA `(.L_top) ;
    """)


def test_a_fragment_and_a_function_come_after_something():
    check("""
        [B--2---:R-:W-:-:S02]  NOP ;
        .section .text.f,"ax",@progbits
        [B--2---:R-:W-:-:S05]  RET.ABS.NODEC R20 0x0 ;
    """)
