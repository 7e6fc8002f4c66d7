import pytest

from tests import ordering
from tests.marked import check, open_document


def codes(*instructions):
    lines = ["[B------:R-:W-:-:S04] LDGSTS.E [R2], desc[UR4][R4.64]", *instructions, "[B------:R-:W-:-:S05] EXIT"]
    return [finding.code for finding in open_document("".join(f"{line} ;\n" for line in lines)).findings()]


COMMIT, READ = "[B------:R-:W0:-:S02] LDGDEPBAR", "[B------:R-:W1:-:S02] LDS R0, [R2]"
WAIT = "[B------:R-:W-:-:S04] DEPBAR.LE SB0, 0x0"


@pytest.mark.parametrize("between", [[], [COMMIT], [WAIT], [WAIT, COMMIT], [COMMIT, WAIT.replace("SB0", "SB2")]])
def test_a_copy_needs_a_commit_and_then_a_wait_for_it(between):
    assert codes(*between, READ) == ["unawaited-copy"]


@pytest.mark.parametrize(
    "between",
    [[COMMIT, WAIT], [COMMIT, "[B0-----:R-:W-:-:S02] NOP"], ["[B------:R-:W-:-:S05] CALL.ABS.NOINC `(elsewhere)"]],
)
def test_what_may_wait_for_it(between):
    assert codes(*between, READ) == []


def test_a_copy_that_nothing_reads_after():
    assert codes(COMMIT) == []


def test_a_bulk_copy_needs_an_mbarrier_wait_somewhere():
    check("""
        [B------:R-:W-:-:S04]  UTMALDG.2D [UR8], [UR4] ;
        [B------:R-:W1:-:S02]  LDS R0, [R2] ;
        //                     ^^^ warning: unawaited-copy
        [B------:R-:W-:-:S05]  EXIT ;
    """)


def test_the_uniform_poll_waits_for_a_bulk_copy_too():
    source = """
        [B------:R-:W-:-:S04]  UTMALDG.2D [UR8], [UR4] ;
        [B------:R-:W2:-:S02]  USYNCS.PHASECHK.TRANS64.TRYWAIT UP0, [UR12+0x6000], UR13 ;
        [B--2---:R-:W1:-:S02]  LDS R0, [R2] ;
        [B------:R-:W-:-:S05]  EXIT ;
    """
    assert "unawaited-copy" not in [finding.code for finding in open_document(source, "sm_107").findings()]


def test_a_return_that_cannot_run_does_not_hand_the_copy_to_a_caller():
    source = """
        .section .text.k
        [B------:R-:W-:-:S04] LDGSTS.E [R2], desc[UR4][R4.64] ;
        [B------:R-:W1:-:S02] LDS R0, [R2] ;
        [B------:R-:W-:-:S05] @P0 EXIT ;
        [B------:R-:W-:-:S05] BPT.TRAP 0x1 ;
        [B------:R-:W-:-:S05] RET.REL.NODEC R6 0x0 ;
    """
    assert "unawaited-copy" in [finding.code for finding in open_document(source).findings()]


TWO_STAGES = """
    LOP3.LUT R2, R1, 0x80, RZ, 0x3c, !PT
    LDGSTS.E [R1], desc[UR4][R4.64]
    s0 | LDGDEPBAR
    LDGSTS.E [R1+0x100], desc[UR4][R4.64]
    {}
    s1 | LDS R3, [R2+{}]
    w1 | EXIT
"""


def test_addresses_tell_which_group_is_read():
    wait = "s0 | LDGDEPBAR\nDEPBAR.LE SB0, 0x1\nBAR.SYNC 0x0"
    assert ordering.codes(ordering.sass(TWO_STAGES.format(wait, "0x0"))) == []
    text = ordering.sass(TWO_STAGES.format(wait, "0x100"))
    assert ordering.codes(text) == ["unawaited-copy"]
    assert ordering.fixed(text) == text.replace("SB0, 0x1", "SB0, 0x0")


def test_a_copy_that_is_not_committed_or_is_waited_for_behind_the_barrier():
    for wait in ("DEPBAR.LE SB0, 0x0\nBAR.SYNC 0x0", "s0 | LDGDEPBAR\nBAR.SYNC 0x0\nDEPBAR.LE SB0, 0x0"):
        assert ordering.codes(ordering.sass(TWO_STAGES.format(wait, "0x100"))) == ["unawaited-copy"]
