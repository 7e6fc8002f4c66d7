"""The loops of a function, and how they nest (natural loops: an edge goes back to a block that dominates it).

    0 -> 1 -> 2 -> 3 -> 4      the loop of 1 has the blocks 1, 2 and 3, and depth 1;
         ^    ^'   |           the loop of 2 has only that block, and depth 2
         '---------'

Back edges to one header make one loop. A cycle that can be entered at two places is none.
"""

from dataclasses import dataclass

from sass_lsp.analysis.dominators import dominators
from sass_lsp.ir.function import Function
from sass_lsp.ir.graph import closure, reversed_graph


@dataclass(eq=False)
class Loop:
    header: int
    blocks: set[int]
    latches: list[int]  # the blocks that branch back
    parent: "Loop | None"
    depth: int


def loops(function: Function) -> list[Loop]:
    """An outer loop comes before those in it."""
    tree = function.analysis(dominators)
    predecessors = reversed_graph(tree.graph)
    found: list[Loop] = []
    innermost: dict[int, Loop] = {}
    for header in tree.order:
        if latches := [block for block in predecessors[header] if tree.dominates(header, block)]:
            blocks = {header} | closure(latches, lambda block: () if block == header else predecessors[block])  # noqa: B023
            parent = innermost.get(header)
            found.append(Loop(header, blocks, latches, parent, parent.depth + 1 if parent else 1))
            innermost |= dict.fromkeys(blocks, found[-1])
    return found
