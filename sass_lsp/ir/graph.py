"""Directed graphs whose nodes are numbers."""

from collections.abc import Callable, Iterable, Sequence

from sass_lsp.base.limits import spend

Graph = Sequence[Sequence[int]]  # by node, its successors


def closure(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    """All that can be reached, with the starts themselves."""
    seen = set(starts)
    stack = list(seen)
    while stack:
        for neighbour in neighbours(stack.pop()):
            if neighbour not in seen:
                seen.add(neighbour)
                stack.append(neighbour)
    spend(len(seen))
    return seen


def reversed_graph(graph: Graph) -> Graph:
    predecessors: list[list[int]] = [[] for _ in graph]
    for node, successors in enumerate(graph):
        for successor in successors:
            predecessors[successor].append(node)
    return predecessors


def reverse_postorder(graph: Graph, roots: Iterable[int]) -> list[int]:
    """The nodes that the roots reach. But for loops, each stands after all that lead to it."""
    seen = [False] * len(graph)
    finished: list[int] = []
    for root in roots:
        stack = [] if seen[root] else [(root, iter(graph[root]))]
        seen[root] = True
        while stack:
            for node in stack[-1][1]:
                if not seen[node]:
                    seen[node] = True
                    stack.append((node, iter(graph[node])))
                    break
            else:
                finished.append(stack.pop()[0])
    return finished[::-1]
