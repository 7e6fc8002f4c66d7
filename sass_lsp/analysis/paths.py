"""Paths from one instruction to another, to show the user how a hazard comes about (breadth-first search).

1      LDS R0, [R1]
2  @P0 BRA 4
3      (wait)             the shortest path from 1 to 4 that avoids the wait is 1, 2, 4,
4      FADD R2, R0, R0    and its wrong turn is the step from 2 to 4
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import ControlFlowGraph

Test = Callable[[int], bool]


def walk(
    starts: Iterable[int], step: Callable[[int], list[int]], stops: Test | None = None
) -> Iterator[tuple[int, int]]:
    """Each instruction that is reached, nearest first, with the one it was reached from. None beyond a stop."""
    seen, queue = set(), deque(starts)
    while queue:
        spend(2)
        source = queue.popleft()
        for index in step(source):
            if index not in seen:
                seen.add(index)
                yield index, source
                if stops is None or not stops(index):
                    queue.append(index)


def reached(starts: Iterable[int], step: Callable[[int], list[int]], stops: Test | None = None) -> set[int]:
    return {index for index, _ in walk(starts, step, stops)}


def shortest_path(cfg: ControlFlowGraph, earlier: int, later: int, stops: Test) -> list[int]:
    """One that passes no stop, with both ends; empty if there is none."""
    sources = {}
    for index, source in walk([earlier], cfg.after, stops):
        sources[index] = source
        if index == later:
            path = [later, source]
            while path[-1] != earlier:
                path.append(sources[path[-1]])
            return path[::-1]
    return []


def wrong_turn(cfg: ControlFlowGraph, path: list[int], stops: Test) -> tuple[int, int] | None:
    """A branch on the path, and where it goes, whose other side gets to the same end only past a stop."""
    forks = [(index, then) for index, then in pairwise(path) if len(cfg.after(index)) > 1]
    if not forks:
        return None
    first, last = path[0], path[-1]  # running the first again starts another path
    unstopped = reached([last], cfg.before, lambda index: stops(index) or index == first)
    unstopped = {last, *(index for index in unstopped if not stops(index) and index != first)}
    safe = reached([last], cfg.before, lambda index: index == first) - {first} - unstopped
    return next(((index, then) for index, then in forks if safe.intersection(cfg.after(index))), None)
