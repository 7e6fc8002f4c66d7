"""Accesses that meet another thread's and are no race.

LDS R2, [R0]             the first guess of a compare-and-swap, which tries again if it was stale
ATOMS.CAS R3, [R0], R2

STS [R1], R4             both store what was loaded, as where the edges of two tiles overlap
STS [R1+0x8], R5
"""

from sass_lsp.analysis import paths
from sass_lsp.analysis.races.findings import Race
from sass_lsp.base.limits import spend
from sass_lsp.ir import effects
from sass_lsp.ir.effects import Access, Kind, Semantics
from sass_lsp.ir.function import Function
from sass_lsp.ir.opinfo import Space

_FARTHEST_LOAD = 400  # instructions


def first_guesses(function: Function, semantics: Semantics) -> set[int]:
    """All that lead to a compare-and-swap with no barrier between."""
    events = semantics.events

    def is_barrier(index: int) -> bool:
        return any(isinstance(each, effects.Synchronisation) for each in events.get(index, ()))

    swaps = [index for index, own in events.items() if any(isinstance(each, Access) and each.is_swap for each in own)]
    return paths.reached(swaps, function.cfg.before, is_barrier)


def may_store_the_same(function: Function, race: Race) -> bool:
    both = [each for each in (race.earlier, race.later) if each and each.access.kind is Kind.WRITE]
    return len(both) == 2 and all(
        not each.access.is_copy and _is_loaded(function, each.instruction, each.access) for each in both
    )


def _is_loaded(function: Function, store: int, access: Access) -> bool:
    registers = function.registers
    data = function.reads[store] & registers.allocated & ~registers.whole(effects.registers_in(access))
    spend(_FARTHEST_LOAD // 4)
    for index in reversed(range(max(0, store - _FARTHEST_LOAD), store)):
        if function.writes[index] & data:
            if function.ops[index].loads not in (None, Space.CONSTANT):
                return True
            data = data & ~function.accesses.kills[index] | function.reads[index] & registers.allocated
    return False
