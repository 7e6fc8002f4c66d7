from tests.marked import check


def test_a_count_covers_all_but_that_many_of_the_latest():
    (finding,) = check("""
        [B------:R-:W0:-:S01]  LDS R2, [R8] ;
        [B------:R-:W0:-:S01]  LDS R3, [R8+0x4] ;
        [B------:R-:W0:-:S02]  LDS R4, [R8+0x8] ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x2 ;
        [B------:R-:W-:-:S05]  FADD R0, R2, R3 ;
        //                                  ^^ error: depbar-count
    """)
    assert finding.message.endswith("DEPBAR.LE on line 4 lets 2 stay pending, and must let at most 1.")


def test_the_path_with_the_fewest_later_instructions_decides():
    check("""
        [B------:R-:W0:-:S01]  LDS R2, [R8] ;
        [B------:R-:W-:-:S05]  @P0 BRA `(.L_join) ;
        [B------:R-:W0:-:S02]  LDS R3, [R8+0x4] ;
        .L_join:
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x1 ;
        [B------:R-:W-:-:S05]  MOV R0, R2 ;
        //                             ^^ error: depbar-count
    """)


def test_the_count_goes_round_a_loop():
    check("""
        .L_top:
        [B------:R-:W0:-:S01]  LDS R2, [R8] ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x1 ;
        [B------:R-:W-:-:S05]  FADD R0, R0, R3 ;
        [B------:R-:W0:-:S01]  LDS R3, [R8+0x4] ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x1 ;
        [B------:R-:W-:-:S05]  FADD R0, R0, R2 ;
        [B------:R-:W-:-:S05]  @P0 BRA `(.L_top) ;
    """)


def test_the_count_serves_every_use_up_to_the_next_wait():
    (finding,) = check("""
        [B------:R-:W0:-:S01]  LDS R2, [R8] ;
        [B------:R-:W0:-:S01]  LDS R3, [R8+0x4] ;
        [B------:R-:W0:-:S02]  LDS R4, [R8+0x8] ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x3 ;
        [B------:R-:W-:-:S05]  MOV R0, R2 ;
        //                             ^^ error: depbar-count
        [B------:R-:W-:-:S05]  MOV R1, R3 ;
    """)
    assert [edit.text for edit in finding.fix.edits] == ["0x1"]
