from tests.marked import check


def test_products_chain_on_an_accumulator_and_nothing_else_may_touch_it():
    (finding,) = check("""
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R24, gdesc[UR4], R24 ;
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R24, gdesc[UR8], R24, gsb0 ;
        [B------:R-:W-:-:S05]  FADD R0, R27, R1 ;
        //                              ^^^ error: unawaited-mma
    """)
    assert finding.message.endswith("on line 2 has written it: wait for it with WARPGROUP.DEPBAR.LE gsb0, 0x0.")


def test_a_count_leaves_the_latest_group_pending():
    (finding,) = check("""
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R24, gdesc[UR4], R24, gsb0 ;
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R28, gdesc[UR8], R28, gsb0 ;
        [B------:R-:W-:-:S04]  WARPGROUP.DEPBAR.LE gsb0, 0x1 ;
        [B------:R-:W-:-:S05]  FADD R0, R24, R28 ;
        //                                   ^^^ error: unawaited-mma
    """)
    assert "must let at most 0" in finding.message


def test_a_factor_in_registers_is_read_late():
    check("""
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R24, R8, gdesc[UR4], R24, gsb0 ;
        [B------:R-:W-:-:S05]  MOV R9, RZ ;
        //                         ^^ error: unawaited-mma
    """)


def test_a_group_that_is_never_closed():
    (finding,) = check("""
        [B------:R-:W-:-:S04]  HGMMA.64x8x16.F32 R24, gdesc[UR4], R24 ;
        [B------:R-:W-:-:S04]  WARPGROUP.DEPBAR.LE gsb0, 0x0 ;
        [B------:R-:W-:-:S05]  MOV R0, R24 ;
        //                             ^^^ error: unawaited-mma
    """)
    assert "gsb0" in finding.help
