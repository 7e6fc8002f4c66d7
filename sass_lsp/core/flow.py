"""Forward dataflow over a graph of numbered blocks, to a fixed point."""

import heapq
from collections.abc import Callable, Iterable
from typing import TypeVar

State = TypeVar("State")


def solve_forward(
    block_count: int,
    empty: State,
    transfer: Callable[[int, State], Iterable[tuple[int, State]]],
    join: Callable[[State, State], State],
) -> list[State]:
    """The state on entry to each block. `transfer` gives a block's successors, each with the state it passes on.

    Entry states only ever grow by `join`, so this ends even if `transfer` is not monotone. Every block is visited,
    reachable or not.
    """
    entries = [empty] * block_count
    # Lowest block first: code mostly runs downwards, so this is close to reverse postorder.
    queue = list(range(block_count))
    queued = [True] * block_count
    while queue:
        block = heapq.heappop(queue)
        queued[block] = False
        for successor, state in transfer(block, entries[block]):
            joined = join(entries[successor], state)
            if joined != entries[successor]:
                entries[successor] = joined
                if not queued[successor]:
                    queued[successor] = True
                    heapq.heappush(queue, successor)
    return entries
