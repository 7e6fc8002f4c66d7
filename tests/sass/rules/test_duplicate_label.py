from tests.marked import check


def test_only_within_one_kernel():
    check("""
        .section .text.a,"ax",@progbits
        .L_a:
        [B------:R-:W-:-:S05]  EXIT ;
        .section .text.b,"ax",@progbits
        .L_a:
        [B------:R-:W-:-:S05]  EXIT ;
          .L_a:
        //^^^^ error: duplicate-label
    """)
