from tests.ordering import codes, findings, sass

HEAD = '.section .text.k,"ax",@progbits\n'


def test_a_warp_goes_past_the_barrier():
    body = """
        ISETP.GE.AND P0, PT, R0, 0x20, PT
        @!P0 STS [R1], R0
        {} BAR.SYNC.DEFER_BLOCKING 0x0
        s1 | LDS R3, [RZ]
        w1 | EXIT
    """
    (finding,) = findings(sass(body.format("@!P0")))
    assert finding.message.startswith("Some threads wait at BAR.SYNC.DEFER_BLOCKING on line 6, while others go past")
    assert codes(sass(body.format(""))) == []


def test_a_barrier_that_lacks_threads():
    body = "STS [R1], R0\nISETP.GE.AND P0, PT, R0, 0x20, PT\n@P0 BAR.SYNC 0x1, 0x40\n@!P0 BAR.SYNC {}, 0x40\nEXIT"
    assert codes(sass(body.format("0x2"))) == ["divergent-barrier"] * 2
    assert codes(sass(body.format("0x1"))) == []


def test_lanes_that_never_come_together():
    body = "BSSY B0, `(joined)\n{}\njoined:\nEXIT"
    assert codes(sass(body.format("BSYNC B1"), head=HEAD)) == ["divergent-barrier"]
    assert codes(sass(body.format("BSYNC B0"), head=HEAD)) == []
    assert codes(sass(body.format("NOP"))) == []  # the rest of a fragment may have it
