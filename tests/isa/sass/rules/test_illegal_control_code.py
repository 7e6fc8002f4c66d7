import pytest

from tests.marked import check, open_document


@pytest.mark.parametrize(
    ("line", "marked", "words"),
    [
        ("[B------:R-:W6:-:S01] LDS R0, [R1] ;", "W6", "W0 to W5"),
        ("[B1-----:R-:W-:-:S01] NOP ;", "B1-----", "each - or its number"),
        ("[B------:R-:W-:Y:S16] NOP ;", "S16", "S00 to S15"),
        ("[B------:R-:W-:S01] NOP ;", "[B------:R-:W-:S01]", "five fields"),
        ("[B------:R-:W-:-:S12] NOP ;", "S12", "must yield"),
        ("[B------:R-:W-:-:S00] NOP ;", "S00", "must yield"),
        ("[B------:R-:W-:Y:S00] FADD R0, R1.reuse, R2 ;", "S00", "cannot go with .reuse"),
        ("[B------:R-:W0:-:S01] STG.E desc[UR4][R2.64], R0 ;", "W0", "STG cannot set a write barrier"),
        ("64:-:-:-:1 NOP ;", "64", "up to 63"),
        ("LDS R0, [R1] &wr=0x6 ?trans1;", "&wr=0x6", "barriers 0 to 5"),
    ],
)
def test_the_wrong_field_is_marked(line, marked, words):
    (finding,) = open_document(line).findings()
    assert (finding.code, line[finding.span.start : finding.span.end]) == ("illegal-control-code", marked)
    assert words in finding.message


def test_barrier_6_in_a_hex_word():
    check("""
        /*0010*/  S2R R0, SR_CTAID.X ;  /* 0x0000000000007919 */
        //        ^^^ error: illegal-control-code
                                        /* 0x000fa20000002500 */
    """)


def test_the_limits_are_legal():
    check("""
        [B012345:R5:W5:Y:S15]  LDS R0, [R1] ;
        [B------:R-:W-:-:S11]  NOP ;
        [B------:R-:W-:Y:S00]  NOP ;
    """)
