"""Which blocks lie on every path to a block, or from it to the end (dominators, by Cooper, Harvey and Kennedy).

      0
     / \\       0 dominates all four, and 3 post-dominates all four;
    1   2      the immediate dominator of 3 is 0
     \\ /
      3

A call is stepped over, and its callee is a graph of its own.
"""

from collections.abc import Sequence

from sass_lsp.base.limits import spend
from sass_lsp.ir.function import Function
from sass_lsp.ir.graph import Graph, reverse_postorder, reversed_graph


class DominatorTree:
    def __init__(self, graph: Graph, roots: Sequence[int]) -> None:
        self.graph, top = graph, len(graph)  # one more node stands above the roots
        rooted = [*graph, roots]
        self.order = reverse_postorder(rooted, [top])[1:]
        parents = _immediate_dominators(reversed_graph(rooted), top, self.order)
        self.parents = {node: None if parents[node] == top else parents[node] for node in self.order}
        # Numbered in preorder, a node's descendants follow it in a row.
        self._sizes = dict.fromkeys([top, *self.order], 1)
        for node in reversed(self.order):
            self._sizes[parents[node]] += self._sizes[node]
        self._numbers, free = {top: 0}, {top: 1}
        for node in self.order:
            self._numbers[node] = free[parents[node]]
            free[parents[node]] += self._sizes[node]
            free[node] = self._numbers[node] + 1

    def dominates(self, one: int, other: int) -> bool:
        """A node dominates itself. One that no root reaches dominates nothing, and has no dominator."""
        if one not in self.parents or other not in self.parents:
            return False
        return 0 <= self._numbers[other] - self._numbers[one] < self._sizes[one]


def _immediate_dominators(predecessors: Graph, top: int, order: Sequence[int]) -> dict[int, int]:
    ranks, parents = {node: rank for rank, node in enumerate([top, *order])}, {top: top}
    has_changed = True
    while has_changed:
        has_changed = False
        for node in order:
            common, *others = (each for each in predecessors[node] if each in parents)
            steps = 1
            for other in others:
                while common != other:
                    common, other = (
                        (parents[common], other) if ranks[common] > ranks[other] else (common, parents[other])
                    )
                    steps += 1
            spend(steps)
            if parents.get(node) != common:
                parents[node], has_changed = common, True
    return parents


def _local_graph(function: Function) -> Graph:
    cfg = function.cfg
    return [own if number in cfg.reachable else () for number, own in enumerate(cfg.local_successors)]


def dominators(function: Function) -> DominatorTree:
    cfg = function.cfg
    callees = (callee for n in cfg.order if cfg.blocks[n].calls for callee in cfg.blocks[n].jumps)
    return DominatorTree(_local_graph(function), list(dict.fromkeys((*cfg.roots, *callees))))


def post_dominators(function: Function) -> DominatorTree:
    """A path ends wherever the code may exit, return or leave the text. A block that reaches no end has none."""
    cfg, graph = function.cfg, _local_graph(function)
    blocks = (cfg.blocks[number] for number in cfg.order)
    ends = [b.number for b in blocks if not graph[b.number] or b.may_end]
    return DominatorTree(reversed_graph(graph), ends)
