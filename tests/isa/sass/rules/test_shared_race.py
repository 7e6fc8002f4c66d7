import pytest

from sass_lsp.base.findings import Severity
from tests.ordering import codes, findings, sass

OTHER_WARP = "LOP3.LUT R2, R1, 0x80, RZ, 0x3c, !PT"
SWAP = f"{OTHER_WARP}\nSTS [R1], R0\n{{}}\ns1 | LDS R3, [R2]\nw1 | EXIT"
BARRIER = "BAR.SYNC.DEFER_BLOCKING 0x0"


def test_the_message_has_a_witness():
    (finding,) = findings(sass(SWAP.format("NOP")))
    assert finding.message == (
        "Thread 0 reads bytes 0x80..0x83 that thread 32 writes with STS on line 5, with no barrier between."
    )
    assert (finding.severity, finding.span.line, finding.related[0].span.line) == (Severity.ERROR, 6, 4)
    assert codes(sass(SWAP.format(BARRIER))) == []


def test_an_assumed_block_is_the_smallest_that_writes_what_it_reads():
    (finding,) = findings(sass(SWAP.format("NOP"), block=None))
    assert finding.severity is Severity.WARNING and "a block of 64 threads" in finding.message


def test_arrays_that_overlap_only_in_too_large_a_block():
    body = "STS [R1], R0\nSTS [R1+0x100], R0\ns1 | LDS R3, [R1]\nw1 | EXIT"
    assert codes(sass(body, block=None)) == []
    assert set(codes(sass(body, block="128"))) == {"shared-race"}


def test_round_a_loop():
    loop = f"""
        {OTHER_WARP}
        MOV R4, RZ
        again:
        STS [R1], R0
        {BARRIER}
        s1 | LDS R3, [R2]
        w1 | IADD3 R4, R4, 0x1, RZ
        {{}}
        s2 | LDC R5, c[0x0][0x210]
        w2 | ISETP.LT.AND P0, PT, R4, R5, PT
        @P0 BRA `(again)
        EXIT
    """
    assert [(each.code, each.severity) for each in findings(sass(loop.format("NOP")))] == [
        ("shared-race", Severity.WARNING)
    ]
    assert codes(sass(loop.format(BARRIER))) == []


def test_equal_bases_cancel():
    based = "s2 | LDC R5, c[0x0][0x210]\nw2 | IADD3 R1, R1, R5, RZ\nIADD3 R2, R2, R5, RZ\nSTS"
    assert codes(sass(SWAP.format("NOP").replace("STS", based))) == ["shared-race"]
    assert codes(sass(SWAP.format("NOP").replace("STS", based.replace("R2, R5", "R2, RZ")))) == []


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(SWAP.format("NOP").replace("0x80", "0x4"), id="lanes of one warp"),
        pytest.param("s1 | ATOMS.ADD R3, [RZ], R0\nw1 s1 | ATOMS.ADD R3, [RZ], R0\nw1 | EXIT", id="atomics"),
        pytest.param("s1 | LDS R2, [RZ]\nw1 s1 | ATOMS.CAS R3, [RZ], R2, R3\nw1 | EXIT", id="compare and swap"),
        pytest.param(
            "s1 | LDG.E R2, desc[UR4][R4.64]\nw1 | STS [R1], R2\nSTS [R1+0x8], R2\nEXIT", id="loaded data, twice"
        ),
        pytest.param(
            """
            s1 | LDC R5, c[0x0][0x210]
            MOV R4, RZ
            again:
            r2 | STS [R1], R0
            w2 | IADD3 R1, R1, 0x4, RZ
            IADD3 R4, R4, 0x1, RZ
            w1 | ISETP.LT.AND P0, PT, R4, R5, PT
            @P0 BRA `(again)
            SHF.L.U32 R1, R0, 0x2, RZ
            s1 | LDS R3, [R1]
            w1 | EXIT
            """,
            id="a count that is never so large",
        ),
        pytest.param("STS [RZ], RZ\ns1 | LDS R3, [RZ]\nw1 | EXIT", id="all write the same"),
        pytest.param(
            f"s1 | LDS R2, [R1]\nw1 | {BARRIER}\nSTS [R2], R0\ns1 | LDS R3, [R1]\nw1 | EXIT", id="a loaded address"
        ),
        pytest.param(
            f"ISETP.GE.AND P0, PT, R0, 0x20, PT\nSTS [R1], R0\n@P0 EXIT\n{BARRIER}\ns1 | LDS R3, [R1+0x80]\nw1 | EXIT",
            id="a warp that has exited",
        ),
    ],
)
def test_what_is_no_race(body):
    assert codes(sass(body)) == []


def test_a_named_barrier_orders_only_those_who_come_to_it():
    body = """
        ISETP.GE.AND P0, PT, R0, 0x20, PT
        ISETP.GE.AND P1, PT, R0, {}, PT
        @!P0 STS [R1], R0
        @!P0 BAR.ARV 0x1, 0x40
        @!P0 EXIT
        @!P1 BAR.SYNC.DEFER_BLOCKING 0x1, 0x40
        s1 | LDS R3, [RZ]
        w1 | EXIT
    """
    assert codes(sass(body.format("0x40"))) == []
    assert codes(sass(body.format("0x40"), block="96")) == ["shared-race"]


def test_a_producer_that_never_waits_for_its_consumer():
    body = """
        ISETP.GE.AND P0, PT, R0, 0x20, PT
        @P0 BRA `(consumer)
        STS [R1], R0
        BAR.ARV 0x1, 0x40
        {}
        STS [R1], R0
        BAR.ARV 0x1, 0x40
        EXIT
        consumer:
        BAR.SYNC 0x1, 0x40
        s1 | LDS R3, [RZ]
        w1 | BAR.ARV 0x2, 0x40
        BAR.SYNC 0x1, 0x40
        EXIT
    """
    assert codes(sass(body.format("NOP"))) == ["shared-race"]
    assert codes(sass(body.format("BAR.SYNC 0x2, 0x40"))) == []


def test_an_assumed_block_has_a_use_for_each_access():
    body = "STS [R1], R0\nISETP.GE.AND P0, PT, R0, 0x20, PT\ns1 | @P0 LDS R3, [R1+-0x80]\nw1 | EXIT"
    (finding,) = findings(sass(body, block=None))
    assert "a block of 64 threads" in finding.message


def test_the_last_round_of_a_long_loop_and_the_code_behind_it():
    body = f"""
        {OTHER_WARP}
        s2 | LDC R5, c[0x0][0x210]
        MOV R4, RZ
        again:
        {BARRIER}
        STS [R1], R0
        {BARRIER}
        s1 | LDS R3, [R2]
        w1 | IADD3 R4, R4, 0x1, RZ
        w2 | ISETP.LT.AND P0, PT, R4, R5, PT
        @P0 BRA `(again)
        {{}}
        STS [R1], R3
        EXIT
    """
    assert codes(sass(body.format("NOP"))) == ["shared-race"]
    assert codes(sass(body.format(BARRIER))) == []


@pytest.mark.parametrize(
    "by_block_size",
    ["STS [R6+0x1000], R0", "ISETP.GT.AND P0, PT, R5, 0x40, PT\n@P0 STS [R6+0x1000], R0\n@!P0 STS [R6+0x1000], R0"],
)
def test_a_kernel_may_read_its_blocks_size_and_still_have_a_tile_for_two_warps(by_block_size):
    body = f"""
        s2 | LDC R5, c[0x0][0x0]
        w2 | IMAD R6, R5, 0x4, R1
        s3 | LDG.E R8, desc[UR4][R10.64]
        w3 | STS [R8], R0
        {by_block_size}
        {BARRIER}
        STS [R1], R0
        s1 | LDS R3, [R1+0x100]
        w1 | EXIT
    """
    assert codes(sass(body, block=None)) == []
    assert codes(sass(body, block="128")) == ["shared-race"]


@pytest.mark.parametrize(("reads", "expected"), [(30, []), (3, ["shared-race"])])
def test_a_stray_read_among_many_does_not_call_for_a_larger_block(reads, expected):
    own = "\n".join(["s1 | LDS R3, [R1]", "w1 | NOP"] * reads)
    body = f"STS [R1], R0\n{own}\nISETP.EQ.AND P0, PT, R0, RZ, PT\ns1 | @P0 LDS R3, [0x100]\nw1 | EXIT"
    assert codes(sass(body, block=None)) == expected
    assert codes(sass(body, block="128")) == ["shared-race"]
