from tests.marked import check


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
