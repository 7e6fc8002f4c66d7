"""What may have happened at all since the entry, such as a write of each register (forward, union at joins, no kills).

    1  @P0 MOV R0, 1
    2      IADD3 R2, R0, R1, RZ      some path has written R0, and none R1: that need is unmet

Events and needs are bits, with one integer for each instruction.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from sass_lsp.analysis.dataflow import solve
from sass_lsp.ir.cfg import ControlFlowGraph
from sass_lsp.ir.function import Function
from sass_lsp.ir.registers import EVERYTHING


def history(cfg: ControlFlowGraph, events: Sequence[int], unseen: int = EVERYTHING) -> dict[int, int]:
    """On entry to each reachable block. `unseen` is what code that is not seen is taken to have done."""
    totals = [reduce(or_, events[b.start : b.end], unseen * b.leads_elsewhere) for b in cfg.blocks]

    def transfer(number: int, earlier: int) -> Iterator[tuple[int, int]]:
        later = earlier | totals[number]
        return ((successor, later) for successor in cfg.successors[number])

    return solve(cfg.order, dict.fromkeys(cfg.roots, unseen) | dict.fromkeys(cfg.entries, 0), transfer, or_)


def unmet_needs(
    function: Function, events: Sequence[int], needs: Sequence[int], given: int = 0
) -> Iterator[tuple[int, int]]:
    """Each instruction of a kernel that needs events which no path to it has, with those. `given` need none."""
    cfg = function.cfg
    is_lost = any(cfg.blocks[number].leads_elsewhere and not cfg.blocks[number].calls for number in cfg.order)
    if is_lost or not function.starts_empty:  # a jump to an unknown place may land anywhere
        return
    for number, earlier in sorted(history(cfg, events).items()):
        block, earlier = cfg.blocks[number], earlier | given
        if reduce(or_, needs[block.start : block.end]) & ~earlier:
            for index in block.indices:
                if needs[index] | earlier != earlier:
                    yield index, needs[index] & ~earlier
                earlier |= events[index]
