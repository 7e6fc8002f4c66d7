"""The quick fixes for hazards. Each takes care not to cause another finding."""

from sass_lsp.base.findings import Fix
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, NO_BARRIER, Control
from sass_lsp.isa.sass.control.legality import control_conflict
from sass_lsp.isa.sass.control.respell import respell
from sass_lsp.isa.sass.encoding.form import REUSE
from sass_lsp.isa.sass.hazards.analysis import Analysis
from sass_lsp.isa.sass.hazards.scoreboard import Access, Hazard

BARRIER_DELAY = 2  # cycles until a barrier has counted up
_LONGEST_STALL = 15
_LONGEST_UNYIELDING_STALL = 11

_Changes = dict[int, Control]


def _fix(analysis: Analysis, title: str, changes: _Changes, certain: bool = True) -> Fix:
    edits = (edit for index, control in sorted(changes.items()) for edit in respell(analysis.lines[index], control))
    return Fix(title, tuple(edits), certain)


def _with_wait(analysis: Analysis, changes: _Changes, index: int, barrier: int) -> _Changes:
    def control_of(place: int) -> Control | None:
        return changes.get(place, analysis.lines[place].control)

    own = control_of(index)
    assert own
    changes = changes | {index: own._replace(wait=own.wait | 1 << barrier)}
    for before in analysis.paths.before(index):
        control = control_of(before)
        if control and 0 < control.stall < BARRIER_DELAY and barrier in (control.write_barrier, control.read_barrier):
            changes[before] = control._replace(stall=BARRIER_DELAY)
    return changes


def add_wait(analysis: Analysis, index: int, barrier: int) -> Fix:
    return _fix(analysis, f"Wait for barrier {barrier}", _with_wait(analysis, {}, index, barrier))


def assign_barrier(analysis: Analysis, hazard: Hazard) -> Fix | None:
    """Not certain: which barrier the kernel can spare is its author's choice."""
    line = analysis.lines[hazard.earlier]
    encoding, barrier = line.decoded.encoding, _spare_barrier(analysis, hazard)
    assert line.control and encoding and encoding.form
    field = "read_barrier" if hazard.access is Access.WRITE_AFTER_READ else "write_barrier"
    if barrier is None or getattr(line.control, field) != NO_BARRIER:
        return None
    control = line.control._replace(**{field: barrier})  # type: ignore[arg-type]
    if control_conflict(encoding.form, encoding.word, control):
        return None
    # The next instruction may wait for that barrier already, for another's sake.
    if 0 < control.stall < BARRIER_DELAY and any(
        map(analysis.paths.drains(barrier), analysis.paths.after(hazard.earlier))
    ):
        control = control._replace(stall=BARRIER_DELAY)
    # On other paths, other instructions come too early for the same reason.
    changes = {hazard.earlier: control}
    for other in analysis.scoreboard.hazards:
        is_covered = field == "write_barrier" or other.access is Access.WRITE_AFTER_READ
        if other.earlier == hazard.earlier and other.barrier is None and is_covered:
            changes = _with_wait(analysis, changes, other.later, barrier)
    return _fix(analysis, f"Set barrier {barrier} on line {line.number + 1}, and wait for it", changes, certain=False)


def _spare_barrier(analysis: Analysis, hazard: Hazard) -> int | None:
    """Barriers are counters, so sharing one costs only time. But one more on it would mislead a DEPBAR's count."""

    def cost(barrier: int) -> tuple[bool, bool, int]:
        """One that the later instruction waits for already is probably the one that was forgotten."""
        places = analysis.setters[barrier]
        nearest = min((abs(index - hazard.earlier) for index in places), default=0)
        return not analysis.paths.drains(barrier)(hazard.later), bool(places), -nearest

    depbars = (analysis.effects[index] for index in analysis.with_mnemonic("DEPBAR"))
    counted = {barrier for effects in depbars for barrier, count in effects.counted_waits if count}
    return min(set(range(BARRIER_COUNT)) - counted, key=cost, default=None)


def raise_stalls(analysis: Analysis, places: range, cycles: int) -> Fix | None:
    """Adds cycles to the stalls of these instructions, the last first. None if they cannot take so many."""
    changes: _Changes = {}
    for index in reversed(places):
        line = analysis.lines[index]
        control, encoding = line.control, line.decoded.encoding
        if cycles and control and encoding and encoding.form:
            # A long stall must yield, and yielding undoes .reuse.
            stall = min(
                control.stall + cycles, _LONGEST_UNYIELDING_STALL if encoding.word & REUSE.mask else _LONGEST_STALL
            )
            raised = control._replace(stall=stall, yields=control.yields or stall > _LONGEST_UNYIELDING_STALL)
            if stall > control.stall and not control_conflict(encoding.form, encoding.word, raised):
                changes[index], cycles = raised, cycles - (stall - control.stall)
    if cycles:
        return None
    where = ", and ".join(
        f"on line {analysis.lines[index].number + 1} to {changes[index].stall}" for index in sorted(changes)
    )
    return _fix(analysis, f"Raise the stall {where}", changes)
