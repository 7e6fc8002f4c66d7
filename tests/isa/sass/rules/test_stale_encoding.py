from tests.marked import check, open_document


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


def advice(text):
    document = open_document(f"{text} ; /* 0x0000000a02027981 */ /* 0x000ea2000c1e1b00 */", "sm_86")
    return next(finding.help for finding in document.findings() if finding.code == "stale-encoding")


def test_the_word_that_is_recommended_keeps_the_descriptor():
    """ptxas's words, with the descriptor in UR10."""
    assert advice("LDG.E.64 R2, [R2.64+0x10]") == "the text encodes as 0x0000100a02027981 0x000ea2000c1e1b00"


def test_no_word_is_recommended_where_hidden_bits_are_not_known():
    assert "encodes as" not in advice("FSEL R0, R1, -QNAN , P0")


def test_a_nan_that_is_written_by_its_bits_is_compared():
    check("""
        /*0000*/  FSEL R0, R1, 0xffc01235, P0 ;  /* 0xffc0123401007808 */ /* 0x000fe20000000000 */
        //        ^^^^ warning: stale-encoding
    """)
