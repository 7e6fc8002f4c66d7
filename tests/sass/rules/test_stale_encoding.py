from tests.marked import check


def test_the_text_is_the_instruction_and_the_hex_its_control_code():
    stale, _ = check("""
        /*0010*/  S2R R9, SR_CTAID.X ;  /* 0x0000000000007919 */
        //        ^^^ warning: stale-encoding
                                        /* 0x000e220000002500 */
        [B------:R-:W-:-:S01]  MOV R1, R9 ;
        //                             ^^ error: missing-wait
    """)
    assert stale.message == "The hex beside this instruction says S2R R0, SR_CTAID.X."


def test_bits_that_the_text_hides_are_no_disagreement():
    check("""
        FSEL R0, R1, -QNAN , P0 ;  /* 0xffc0123401007808 */
                                   /* 0x000fe20000000000 */
    """)
