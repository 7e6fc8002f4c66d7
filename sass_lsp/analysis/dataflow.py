"""The dataflow solver: runs a transfer function over a graph until nothing changes (iterative, in reverse postorder).

    0 -> 1 -> 2       with {a} entering 0, block 2 adding b, and union at joins,
         ^----'       the states on entry are {a}, {a, b} and {a, b}

A backward problem is a forward one on the reversed graph.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from sass_lsp.base.limits import spend

State = TypeVar("State")

_UNITS_A_VISIT = 3


def solve(
    order: Sequence[int],
    boundary: Mapping[int, State],
    transfer: Callable[[int, State], Iterable[tuple[int, State]]],
    join: Callable[[State, State], State],
) -> dict[int, State]:
    """The state on entry to each node that `boundary` reaches. `transfer` gives each successor with its state.

    States only ever grow by `join`, so this ends even if `transfer` is not monotone. The last call of `transfer` for
    a node is with its final state.
    """
    states, changed = dict(boundary), set(boundary)
    while changed:  # in sweeps: a back edge waits for the next one
        spend(len(order) // 16)
        for node in order:
            if node in changed:
                spend(_UNITS_A_VISIT)
                changed.discard(node)
                for successor, state in transfer(node, states[node]):
                    if successor in states:
                        state = join(states[successor], state)
                        if state == states[successor]:
                            continue
                    states[successor] = state
                    changed.add(successor)
    return states
