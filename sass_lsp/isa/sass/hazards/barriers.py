"""Which instructions count a scoreboard barrier up, and which wait for it."""

from collections.abc import Callable

from sass_lsp.analysis.reaching_defs import ReachingDefinitions
from sass_lsp.ir.function import Accesses
from sass_lsp.isa.sass.control.code import ALL_BARRIERS, WARPGROUP_BARRIER
from sass_lsp.isa.sass.function import SassFunction


def sets(function: SassFunction, index: int, barrier: int) -> bool:
    if barrier == WARPGROUP_BARRIER:
        return function.ops[index].ends_group
    control = function.controls[index]
    return control is not None and barrier in (control.write_barrier, control.read_barrier)


def count_left(function: SassFunction, index: int, barrier: int) -> int | None:
    """How many an instruction lets stay pending on the barrier; None if it does not wait for it."""
    control = function.controls[index]
    if control and control.wait >> barrier & 1:
        return 0
    return min((count for each, count in function.counted_waits.get(index, ()) if each == barrier), default=None)


def drains(function: SassFunction, barrier: int) -> Callable[[int], bool]:
    return lambda index: count_left(function, index, barrier) == 0


def barrier_accesses(function: SassFunction) -> Accesses:
    """With a bit for each barrier, as for a register: a wait reads it, and kills it if it leaves none pending."""
    controls = function.controls
    masks = {each: (1 << each.write_barrier | 1 << each.read_barrier) & ALL_BARRIERS for each in set(controls) if each}
    writes = [masks[control] if control else 0 for control in controls]
    for index in function.where(lambda op: op.ends_group):
        writes[index] |= 1 << WARPGROUP_BARRIER
    kills = [control.wait if control else 0 for control in controls]
    reads = list(kills)
    for index, waits in function.counted_waits.items():
        for barrier, count in waits:
            reads[index] |= 1 << barrier
            kills[index] |= 0 if count else 1 << barrier
    return Accesses(reads, writes, kills)


def reaching_setters(function: SassFunction) -> ReachingDefinitions:
    return ReachingDefinitions(function.cfg, function.analysis(barrier_accesses))
