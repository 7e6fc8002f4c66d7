"""What may have happened at all since a kernel's entry: which barriers were set, or which registers written."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from sass_lsp.core.flow import solve_forward
from sass_lsp.sass.flow import reachable
from sass_lsp.sass.hazards.analysis import Analysis

ANYTHING = -1


class History:
    def __init__(self, analysis: Analysis, events: Callable[[int], int]) -> None:
        """`events` gives what an instruction does, as a bit mask."""
        self._analysis, self._events = analysis, events

    def before_each(self) -> Iterator[tuple[int, int]]:
        """Each instruction of which anything is known, with the events that some path to it has."""
        analysis, blocks = self._analysis, self._analysis.blocks
        if not analysis.kernel.whole or not blocks:
            return
        # A function has a caller, and a jump to an unknown place may land anywhere.
        if analysis.is_function or any(block.leads_elsewhere and not block.calls for block in blocks):
            return
        events = [self._events(index) for index in range(len(analysis.lines))]
        totals = [ANYTHING if b.leads_elsewhere else reduce(or_, events[b.start : b.end]) for b in blocks]
        entered = reachable(blocks, [0])

        def transfer(number: int, earlier: int) -> Iterator[tuple[int, int]]:
            later = earlier | totals[number] if number in entered else ANYTHING
            return ((successor, later) for successor in analysis.paths.ways_on[number])

        for block, earlier in zip(blocks, solve_forward(analysis.paths.ways_on, 0, transfer, or_), strict=True):
            for index in range(block.start, block.end) if block.number in entered and earlier != ANYTHING else ():
                yield index, earlier
                earlier |= events[index]
