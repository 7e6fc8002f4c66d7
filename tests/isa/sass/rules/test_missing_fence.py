import pytest

from tests.ordering import codes, sass

HEAD = '.section .text.k,"ax",@progbits\n'
STORE = """
    STS [R1], R0
    {}
    BAR.SYNC 0x0
    ISETP.NE.AND P0, PT, R0, RZ, PT
    @P0 EXIT
    UMOV UR6, 0x80
    UMOV UR7, 0x8
    UBLKCP.G.S [UR4], [UR6], UR7
    EXIT
"""
PRODUCT = "HGMMA.64x8x16.F32 R24, gdesc[UR4], R24, gsb0\nWARPGROUP.DEPBAR.LE gsb0, 0x0\nEXIT"


def test_a_bulk_store_of_what_was_just_written():
    assert codes(sass(STORE.format("NOP"))) == ["missing-fence"]
    assert codes(sass(STORE.format("FENCE.VIEW.ASYNC.S"))) == []


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("MOV R24, RZ\nWARPGROUP.ARRIVE", []),
        ("WARPGROUP.ARRIVE\nMOV R24, RZ", ["missing-fence"]),
        ("NOP", ["missing-fence"]),
    ],
)
def test_a_product_is_announced(before, expected):
    assert codes(sass(f"{before}\n{PRODUCT}", head=HEAD)) == expected


def test_a_wait_that_may_give_up():
    body = "retry:\ns1 | SYNCS.PHASECHK.TRANS64.TRYWAIT P1, [UR9], RZ\nw1 | {}\nEXIT"
    assert codes(sass(body.format("NOP"), head=HEAD)) == ["missing-fence"]
    assert codes(sass(body.format("@!P1 BRA `(retry)"), head=HEAD)) == []
