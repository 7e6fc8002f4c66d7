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


def test_cuassemblers_offset_labels_repeat():
    check("""
        .CUASM_OFFSET_LABEL.k.EIATTR_COOP_GROUP_INSTR_OFFSETS.#:
        [B------:R-:W0:-:S02]  SHFL.DOWN PT, R2, R0, 0x1, 0x1f ;
        .CUASM_OFFSET_LABEL.k.EIATTR_COOP_GROUP_INSTR_OFFSETS.#:
        [B------:R-:W0:-:S02]  SHFL.DOWN PT, R3, R0, 0x2, 0x1f ;
    """)
