from tests.marked import check


def test_each_register_is_reported_once():
    check("""
        .section .text.k,"ax",@progbits
        [B------:R-:W-:-:S05]  IADD3 R0, R3, 0x1, RZ ;
        //                               ^^ hint: unwritten-register
        [B------:R-:W-:-:S05]  IADD3 R0, R3, R0, RZ ;
        [B------:R-:W-:-:S05]  EXIT ;
    """)


def test_one_path_that_writes_it_is_enough():
    check("""
        .section .text.k,"ax",@progbits
        [B------:R-:W-:Y:S13]  ISETP.GE.AND P0, PT, RZ, RZ, PT ;
        [B------:R-:W-:-:S05]  @P0 MOV R3, RZ ;
        [B------:R-:W-:-:S05]  IADD3 R0, R3, 0x1, RZ ;
        [B------:R-:W-:-:S05]  EXIT ;
    """)


def test_half_of_a_register_may_be_filled_first():
    check("""
        .section .text.k,"ax",@progbits
        [B------:R-:W-:-:S05]  PRMT R15, RZ, 0x7610, R15 ;
        [B------:R-:W-:-:S05]  EXIT ;
    """)
