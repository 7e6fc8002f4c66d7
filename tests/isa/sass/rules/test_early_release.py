from tests.ordering import codes, fixed, sass

# 64 threads read a buffer and arrive. The first then has it filled again.
RELEASE = """
    UMOV UR4, 0x1fff80
    UMOV UR5, 0x7ffe0000
    UMOV UR8, URZ
    UMOV UR9, 0x400
    UMOV UR10, 0x1
    UMOV UR12, URZ
    UMOV UR14, URZ
    s1 | SYNCS.EXCH.64 URZ, [UR9], UR4
    w1 | BAR.SYNC 0x0
    {}
    SYNCS.ARRIVE.TRANS64.A1T0 RZ, [UR9], RZ
    ISETP.NE.AND P0, PT, R0, RZ, PT
    @P0 EXIT
    retry:
    s1 | SYNCS.PHASECHK.TRANS64.TRYWAIT P1, [UR9], RZ
    w1 | @!P1 BRA `(retry)
    UBLKCP.S.G [UR8], [UR6], UR10
    EXIT
"""
PRODUCT = "WARPGROUP.ARRIVE\nHGMMA.64x8x16.F32 R24, gdesc[UR12], R24, gsb0\nWARPGROUP.DEPBAR.LE gsb0, {}"


def test_a_load_is_still_pending():
    text = sass(RELEASE.format("s2 | LDS R4, [RZ]"))
    assert codes(text) == ["early-release"]
    assert "[B--2---:R-:W-:Y:S15] SYNCS.ARRIVE" in fixed(text) and codes(fixed(text)) == []


def test_a_product_is_still_pending():
    text = sass(RELEASE.format(PRODUCT.format("0x1")))
    assert codes(text) == ["early-release"]
    assert fixed(text) == sass(RELEASE.format(PRODUCT.format("0x0"))) and codes(fixed(text)) == []


def test_a_load_may_be_pending_at_a_block_wide_barrier():
    assert codes(sass("s1 | LDS R4, [RZ]\nBAR.SYNC 0x0\nSTS [R1], R0\nw1 | EXIT")) == []
