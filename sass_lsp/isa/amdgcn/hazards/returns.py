"""Code that several places share, and come back from. What one of them left in flight does not come back to another."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sass_lsp.ir.cfg import ControlFlowGraph
from sass_lsp.ir.graph import closure
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


class Return(NamedTuple):
    """All are blocks."""

    to: int
    shared: frozenset[int]
    callers: Collection[int]  # the only others from which anything comes there


def returns_of(function: AmdgcnFunction) -> Iterator[Return]:
    cfg, bodies = function.cfg, dict[tuple[int, ...], frozenset[int]]()
    for call, returns in cfg.returns_of_call.items():
        callee = cfg.blocks[call].jumps
        if callee not in bodies:
            body = closure(callee, lambda each: () if cfg.blocks[each].returns else cfg.successors[each])
            bodies[callee] = frozenset(body | closure(callee, cfg.local_successors.__getitem__))
        yield Return(call + 1, bodies[callee], [call, *(n for n in cfg.predecessors[call + 1] if n not in returns)])
    yield from _by_hand(cfg, function.ways_back)


def _by_hand(cfg: ControlFlowGraph, ways_back: dict[int, dict[int, set[int]]]) -> Iterator[Return]:
    """Each caller reads the program counter and branches, and the shared code jumps to what it has read."""
    jumps = {cfg.number_of(jump) for jump, targets in ways_back.items() if len(set().union(*targets.values())) > 1}
    reads: dict[int, set[int]] = {}  # by the block that is come back to
    for jump, targets in ways_back.items():
        for target, own in targets.items() if cfg.number_of(jump) in jumps else ():
            reads.setdefault(cfg.number_of(target), set()).update(map(cfg.number_of, own))
    starts = set().union(*reads.values())
    regions = {
        start: closure([start], lambda each: () if each in jumps else set(cfg.successors[each]) - starts)
        for start in starts
    }
    leading = closure(jumps, lambda each: () if each in starts else cfg.predecessors[each])
    counts = Counter(number for region in regions.values() for number in region)
    shared = frozenset(number for number, count in counts.items() if count > 1 and number in leading)
    for to, own in reads.items():
        callers = {n for start in own for n in regions[start] - shared if not shared.isdisjoint(cfg.successors[n])}
        yield Return(to, shared, callers.union(n for n in cfg.predecessors[to] if n not in jumps & shared))
