"""Forward dataflow over a graph of numbered blocks, to a fixed point."""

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
    # In sweeps from the top, since code mostly runs downwards. A back edge waits for the next sweep.
    changed = [True] * block_count
    while any(changed):
        for block in range(block_count):
            if changed[block]:
                changed[block] = False
                for successor, state in transfer(block, entries[block]):
                    joined = join(entries[successor], state)
                    if joined != entries[successor]:
                        entries[successor], changed[successor] = joined, True
    return entries
