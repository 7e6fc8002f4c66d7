import pytest

from tests.marked import check, open_document


def test_labels_are_local_to_their_kernel():
    _, finding = check("""
        .section .text.a,"ax",@progbits
        .L_a:
        [B------:R-:W-:-:S05]  /*0000*/ BRA 0x40 ;
        //                                  ^^^^ error: undefined-label
        .section .text.b,"ax",@progbits
        .L_b:
        [B------:R-:W-:-:S05]  BRA `(.L_a) ;
        //                         ^^^^^^^ error: undefined-label
    """)
    assert finding.message == "This kernel has no label .L_a. Did you mean .L_b?"


def test_a_call_may_leave_the_kernel():
    check("""
        .section .text.a,"ax",@progbits
        [B------:R-:W-:-:S05]  CALL.ABS.NOINC `(vprintf) ;
        [B------:R-:W-:-:S05]  CALL.REL.NOINC `(elsewhere) ;
    """)


@pytest.mark.parametrize(
    ("target", "line"),
    [
        ("0x10", "--:-:-:-:5 /*0010*/ MOV R0,, ;"),
        ("0x10", "--:-:-:5 /*0010*/ MOV R0, RZ ;"),
        ("0x10", "L: --:-:-:-:5 /*0010*/ MOV R0, [ ;"),
        ("0x10", "/*0010*/ .MOV R0, RZ ;"),
        ("L", "L: --:-:-:-:5 ] MOV R0, RZ ;"),
        ("L", "L: " + "x" * 20_000),
    ],
    ids=lambda text: text[:40],
)
def test_a_broken_line_is_still_a_target(target, line):
    source = f".section .text.k\n--:-:-:-:5 /*0000*/ BRA {target} ;\n{line}\n--:-:-:-:5 /*0020*/ EXIT ;"
    assert [finding.span.line for finding in open_document(source).findings()] == [2]


@pytest.mark.parametrize("before", ["L:", "/* why */"])
def test_an_address_counts_anywhere_before_the_instruction(before):
    check(f".section .text.k\n/*0000*/ BRA 0x10 ?trans5 ;\n{before} /*0010*/ EXIT ?trans5 ;")
