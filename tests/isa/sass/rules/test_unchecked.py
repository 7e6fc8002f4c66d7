import pytest

from tests.marked import check, open_document


def test_a_lack_of_control_codes_is_said_once_a_file():
    check("""
        .section .text.a,"ax",@progbits
        /*0000*/  LDS R0, [RZ] ;
        //        ^^^ information: unchecked
        /*0010*/  MOV R2, R0 ;
        .section .text.b,"ax",@progbits
        /*0000*/  EXIT
    """)


def test_a_fragment_may_branch_out_of_sight():
    check("""
        [B------:R-:W-:-:S05]  BRA `(.L_x_9) ;
        //                         ^^^^^^^^^ information: unchecked
    """)


def test_a_dumped_word_that_the_table_lacks_is_not_called_illegal():
    check("""
        /*0000*/  FUTURE R0, R1 ;  /* 0x0000000000007000 */
        //        ^^^^^^ information: unchecked
                                   /* 0x000fe20000000000 */
    """)


@pytest.mark.parametrize(
    ("header", "severity", "words"),
    [
        ("", "information", "No chip is named"),
        ('// .headerflags @"EF_CUDA_64BIT_ADDRESS EF_CUDA_SM61"', "information", "This is code for sm_61"),
    ],
)
def test_what_is_not_known_about_the_chip_is_said(header, severity, words):
    (finding,) = open_document(f"{header}\n[B------:R-:W-:-:S01] NOP ;", None).findings()
    assert (finding.code, finding.severity.label) == ("unchecked", severity)
    assert words in finding.message


def test_each_section_of_a_fat_dump_has_its_own_chip():
    source = """
        code for sm_120
        [B------:R-:W-:-:S01]  LDCU UR4, c[0x0][0x358] ;
        code for sm_90
        [B------:R-:W-:-:S01]  LDCU UR4, c[0x0][0x358] ;
        //                     ^^^^ error: unknown-mnemonic
    """
    check(source, arch=None)
