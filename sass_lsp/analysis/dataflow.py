"""Forward dataflow over a graph of numbered blocks, to a fixed point."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sass_lsp.base.limits import tick

State = TypeVar("State")
Graph = Sequence[Sequence[int]]  # by block, those that can run next


def closure(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    """All that can be reached, with the starts themselves."""
    seen = set(starts)
    stack = list(seen)
    while stack:
        tick()
        for neighbour in neighbours(stack.pop()):
            if neighbour not in seen:
                seen.add(neighbour)
                stack.append(neighbour)
    return seen


def reversed_graph(graph: Graph) -> Graph:
    ways_back: list[list[int]] = [[] for _ in graph]
    for block, successors in enumerate(graph):
        for successor in successors:
            ways_back[successor].append(block)
    return ways_back


def running_order(graph: Graph) -> list[int]:
    """Reverse postorder: but for loops, each block stands after all that lead to it, however the text is laid out."""
    seen = [False] * len(graph)
    finished: list[int] = []
    for root in range(len(graph)):
        stack = [] if seen[root] else [(root, iter(graph[root]))]
        seen[root] = True
        while stack:
            for block in stack[-1][1]:
                if not seen[block]:
                    seen[block] = True
                    stack.append((block, iter(graph[block])))
                    break
            else:
                finished.append(stack.pop()[0])
    return finished[::-1]


def solve_forward(
    graph: Graph,
    empty: State,
    transfer: Callable[[int, State], Iterable[tuple[int, State]]],
    join: Callable[[State, State], State],
) -> list[State]:
    """The state on entry to each block. `transfer` gives a block's successors, each with the state it passes on.

    Entry states only ever grow by `join`, so this ends even if `transfer` is not monotone. Every block is visited,
    reachable or not.
    """
    entries, order = [empty] * len(graph), running_order(graph)
    changed = [True] * len(graph)
    while any(changed):  # in sweeps: a back edge waits for the next one
        for block in order:
            if changed[block]:
                tick()
                changed[block] = False
                for successor, state in transfer(block, entries[block]):
                    joined = join(entries[successor], state)
                    if joined != entries[successor]:
                        entries[successor], changed[successor] = joined, True
    return entries
