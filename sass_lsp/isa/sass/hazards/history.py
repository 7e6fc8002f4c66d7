"""What may have happened at all since a kernel's entry: which barriers were set, or which registers written."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from sass_lsp.analysis.dataflow import solve_forward
from sass_lsp.isa.sass.hazards.analysis import Analysis

ANYTHING = -1


def unmet_needs(analysis: Analysis, events: Sequence[int], needs: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each instruction that needs events which no path to it has, with those. All are bit masks, by instruction."""
    blocks, ways_on = analysis.blocks, analysis.paths.ways_on
    if not analysis.function.whole or not blocks:
        return
    # A function has a caller, and a jump to an unknown place may land anywhere.
    if analysis.is_function or any(block.leads_elsewhere and not block.calls for block in blocks):
        return
    entered = analysis.entered
    totals = [
        ANYTHING if b.leads_elsewhere or b.number not in entered else reduce(or_, events[b.start : b.end])
        for b in blocks
    ]

    def transfer(number: int, earlier: int) -> list[tuple[int, int]]:
        return [(successor, earlier | totals[number]) for successor in ways_on[number]]

    for block, earlier in zip(blocks, solve_forward(ways_on, 0, transfer, or_), strict=True):
        if block.number in entered and reduce(or_, needs[block.start : block.end]) & ~earlier:
            for index in range(block.start, block.end):
                if unmet := needs[index] & ~earlier:
                    yield index, unmet
                earlier |= events[index]
