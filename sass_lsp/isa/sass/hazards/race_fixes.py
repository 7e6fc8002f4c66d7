"""What to wait for, where an access to shared or tensor memory had not ended."""

from sass_lsp.analysis.races.findings import Race
from sass_lsp.base.rules import Report
from sass_lsp.ir.effects import SHARED_MEMORY, Kind
from sass_lsp.isa import race_reports
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards import fixes

# By the counters of semantics/memory.py
_HOW_TO_WAIT = {
    "LDGSTS": "commit the copy with LDGDEPBAR, wait for it with DEPBAR, and then come to the barrier",
    "bulk stores": "commit the copy with UTMACMDFLUSH, wait for it with DEPBAR, and then come to the barrier",
    "gsb0": "wait for the product with WARPGROUP.DEPBAR before the buffer is handed back",
    "UTCBAR": "commit the product to an mbarrier with UTCBAR, and wait for that",
    "": "wait for its mbarrier with SYNCS.PHASECHK",
}


def is_of_copy(function: SassFunction, race: Race) -> bool:
    return bool(race.earlier and race.earlier.access.is_copy and not function.ops[race.earlier.instruction].is_matrix)


def is_of_tensor_store(function: SassFunction, race: Race) -> bool:
    earlier = race.earlier
    return is_of_copy(function, race) and bool(earlier and earlier.access.memory != SHARED_MEMORY)


def asking_for_wait(function: SassFunction, race: Race) -> Report:
    assert race.earlier
    access, control = race.earlier.access, function.controls[race.earlier.instruction]
    if access.kind is Kind.READ and not access.is_copy:
        barrier = control.write_barrier if control else BARRIER_COUNT
        if barrier >= BARRIER_COUNT or not (race.release and function.controls[race.release.instruction]):
            return race_reports.report(function, race, "wait for the load before the buffer is handed back")
        help_text = f"add barrier {barrier} to the wait mask of " + function.name_of(race.release.instruction)
        fix = fixes.add_wait(function, race.release.instruction, barrier)
        return race_reports.report(function, race, help_text, race.release)._replace(fix=fix)
    if race.wait and race.wait.instruction in function.counted_waits:
        help_text = function.name_of(race.wait.instruction) + f" must let at most {race.wait.pending} stay pending"
        return race_reports.report(function, race, help_text, race.wait)._replace(
            fix=fixes.lower_count(function.instructions[race.wait.instruction], race.wait.pending)
        )
    return race_reports.report(function, race, _HOW_TO_WAIT.get(access.counter, ""), race.release)
