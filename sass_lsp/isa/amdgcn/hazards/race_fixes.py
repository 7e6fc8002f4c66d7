"""The wait or the barrier that orders two accesses to LDS."""

from sass_lsp.analysis.races.findings import Race
from sass_lsp.base.findings import Fix
from sass_lsp.base.rules import Report
from sass_lsp.isa import race_reports
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import counters, fixes


def asking_for_wait(function: AmdgcnFunction, race: Race) -> Report:
    if race.release is None:
        return race_reports.report(function, race, "wait for the earlier access, and put a barrier behind that wait")
    index, counter, count = race.release
    counts = {counter: min(count, counters.limits(function.table)[counter] - 1)}
    help_text = f"put {counters.spell_wait(function.table, counts)[0]} before " + function.name_of(index)
    report = race_reports.report(function, race, help_text, race.release)
    return report._replace(fix=fixes.add_wait(function, index, counts))


def add_barrier(function: AmdgcnFunction, race: Race) -> Fix | None:
    """Never certain: with other parameters, not all waves may come this way."""
    if not race.is_reached_by_all or race.earlier is None:
        return None
    barrier = ["s_barrier_signal -1", "s_barrier_wait -1"] if function.table.has("s_barrier_wait") else ["s_barrier"]
    wait = counters.spell_wait(function.table, {race.earlier.access.counter: 0})
    fix = fixes.inserted(function, race.later.instruction, [*wait, *barrier])
    return fix and fix._replace(certain=False)
