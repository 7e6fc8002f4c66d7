from tests.marked import check


def test_a_wait_one_cycle_after_its_barrier_is_set():
    check("""
        [B------:R0:W-:-:S01]  STS [R4], R2 ;
        [B0-----:R-:W-:-:S05]  MOV R2, RZ ;
    //   ^^^^^^^ warning: early-wait
    """)


def test_an_instruction_in_between_or_another_barrier_is_fine():
    check("""
        [B------:R-:W0:-:S01]  LDS R2, [R4] ;
        [B-1----:R-:W-:-:S01]  NOP ;
        [B0-----:R-:W-:-:S05]  MOV R0, R2 ;
    """)


def test_compilers_put_a_depbar_straight_after():
    check("""
        [B------:R-:W0:-:S01]  LDGDEPBAR ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x0 ;
    """)
