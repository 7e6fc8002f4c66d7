import pytest

from tests.marked import check, open_document


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("LDS R0, [R1+0x10 ;", "This [ is not closed."),
        ("BRA `(.L_x ;", "This ( is not closed."),
        ("MOV R0, R1 ; /* remark", "This /* is not closed."),
        ("FADD R0, R1,, R2 ;", "Something is missing after this."),
        ("FADD R0, R1, R2 ; ;", "Unexpected ';'."),
        ("FADD R0, R1, \N{MINUS SIGN}R2 ;", "The character U+2212 cannot stand outside a comment."),
        ("NOP ; # remark", "# starts no comment here: use //."),
        ("@P0", "Something is missing after this."),
        ("", "Something is missing after this."),
        ("MOV R0, R1", "This instruction has no closing semicolon."),
        ("MOV R0, " + "-" * 30_000, "This line is not read: it is longer than 20,000 characters."),
    ],
    ids=lambda value: value[:30],
)
def test_the_message_names_the_cause(line, message):
    (finding,) = open_document(f"[B------:R-:W-:-:S01] {line}").findings()
    assert (finding.code, finding.message) == ("syntax-error", message)
    assert finding.span.start < finding.span.end


def test_a_broken_line_causes_no_second_finding_and_hides_no_later_one():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B0-----:R-:W-:-:S05]  MOV R1, c[0x0 ;
        //                              ^ error: syntax-error
        [B------:R-:W1:-:S05]  LDS R7, [R6] ;
        [B------:R-:W-:-:S05]  MOV R0, R7 ;
        //                             ^^ error: missing-wait
    """)


def test_a_comment_may_span_lines_and_hold_anything():
    check("""
        [B------:R-:W-:-:S01]  NOP ; /* Größe → 4
        .section not, really
        FROB [ */ [B------:R-:W-:-:S01]  NOP ;  // ` ( "
        .string "/*"
    """)


def test_an_open_comment_does_not_swallow_the_next_instruction():
    check("""
        .align 4 /*
        //       ^^ error: syntax-error
        [B------:R-:W-:-:S01]  /*0000*/  FFAM R0, R1, R2, R3 ;
        //                               ^^^^ error: unknown-mnemonic
    """)


def test_the_ptx_between_two_listings_is_skipped():
    check("""
        Fatbin ptx code:
        .target sm_80
        ld.param.u64 %rd1, [k_param_0];
        Fatbin elf code:
        [B------:R-:W-:-:S01]  FFAM R0, R1, R2, R3 ;
        //                     ^^^^ error: unknown-mnemonic
    """)
