"""Shared memory is read after an asynchronous copy that nothing has waited for.

`LDGSTS` sets no barrier for its data. A later `LDGDEPBAR` does, for all the copies before it, and `DEPBAR` or a wait
mask then waits for that; or `ARRIVES` hands the copies to an mbarrier. A bulk copy into shared memory always completes
on an mbarrier, which `SYNCS.PHASECHK` waits for.

Addresses are not compared. So a copy is reported only if no path from it waits for it at all.

Wrong:

```sass
[B------:R-:W-:-:S04]  LDGSTS.E [R2], desc[UR4][R4.64] ;
[B------:R-:W0:-:S02]  LDGDEPBAR ;
[B------:R-:W1:-:S02]  LDS R0, [R2] ;
[B-1----:R-:W-:-:S05]  EXIT ;
```

Right:

```sass
[B------:R-:W-:-:S04]  LDGSTS.E [R2], desc[UR4][R4.64] ;
[B------:R-:W0:-:S02]  LDGDEPBAR ;
[B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x0 ;
[B------:R-:W1:-:S02]  LDS R0, [R2] ;
[B-1----:R-:W-:-:S05]  EXIT ;
```
"""

from collections.abc import Iterable, Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.flow import lost_branches
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import Analysis, analysis_of

_SHARED_READERS = ("LDS", "LDSM", "ATOMS", "HGMMA", "IGMMA", "QGMMA", "BGMMA", "UTCHMMA", "UTCIMMA", "UTCQMMA")


@rule("unawaited-copy", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    copies = [
        index for index in analysis.with_mnemonic("LDGSTS", "UTMALDG", "UBLKCP") if _fills_shared(analysis, index)
    ]
    if not copies or not _is_all_there(analysis):
        return
    committed = _leading_to(analysis, _awaited_commits(analysis))
    read = _leading_to(analysis, analysis.with_mnemonic(*_SHARED_READERS))
    # The warps that wait for an mbarrier often run other code than the one that starts the copy.
    polls = any(
        "PHASECHK" in analysis.name(index).upper()
        for index in (*analysis.with_mnemonic("SYNCS"), *analysis.with_mnemonic("USYNCS"))
    )
    reported = set()
    for index in copies:
        mnemonic = analysis.effects[index].mnemonic
        is_awaited = index in committed if mnemonic == "LDGSTS" else polls
        if not is_awaited and index in read and mnemonic not in reported:
            reported.add(mnemonic)
            yield _report(analysis, index)


def _fills_shared(analysis: Analysis, index: int) -> bool:
    return analysis.effects[index].mnemonic != "UBLKCP" or ".S.G" in analysis.name(index).upper()


def _is_all_there(analysis: Analysis) -> bool:
    """Else the wait may be in a part that is not read: a caller, a callee, an unknown branch target."""
    lines, blocks = analysis.lines, analysis.blocks
    if any(line.control is None or not line.decoded.has_slots for line in lines) or any(
        lost_branches(analysis.function)
    ):
        return False
    return not any(
        block.leads_elsewhere or (block.returns and not analysis.paths.ways_on[block.number]) for block in blocks
    )


def _awaited_commits(analysis: Analysis) -> Iterator[int]:
    yield from analysis.with_mnemonic("ARRIVES")
    paths, everything = analysis.paths, range(len(analysis.lines))
    for barrier in range(BARRIER_COUNT):
        if commits := [index for index in analysis.with_mnemonic("LDGDEPBAR") if paths.sets(index, barrier)]:
            awaited = _leading_to(analysis, (i for i in everything if paths.count_left(i, barrier) is not None))
            yield from awaited.intersection(commits)


def _leading_to(analysis: Analysis, ends: Iterable[int]) -> set[int]:
    return {index for index, _ in analysis.paths.walk(ends, analysis.paths.before)}


def _report(analysis: Analysis, copy: int) -> Report:
    reached = (index for index, _ in analysis.paths.walk([copy], analysis.paths.after))
    reader = next(index for index in reached if analysis.effects[index].mnemonic in _SHARED_READERS)
    line, copying = analysis.lines[reader], analysis.lines[copy]
    assert line.statement and copying.statement
    is_bulk = analysis.effects[copy].mnemonic != "LDGSTS"
    return Report(
        line.span(line.statement.name_token),
        f"Shared memory is read, and nothing waits for the copy that {analysis.name(copy)} starts.",
        "wait for its mbarrier with SYNCS.PHASECHK" if is_bulk else "set a barrier with LDGDEPBAR, and wait for it",
        (Related(copying.span(copying.statement.name_token), "the copy starts here"),),
    )
