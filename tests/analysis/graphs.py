"""Functions of no ISA, with one instruction in each block."""

import random

from sass_lsp.ir.cfg import Branch
from sass_lsp.ir.function import Function
from sass_lsp.ir.opinfo import Flow, OpInfo
from sass_lsp.ir.registers import RegisterSpace

REGISTERS = RegisterSpace(["a", "b", "c"], 0b111)


def function_with(successors, reads=None, writes=None):
    count = len(successors)
    return Function(
        registers=REGISTERS,
        ops=[OpInfo()] * count,
        lines=range(count),
        reads=reads or [0] * count,
        writes=writes or [0] * count,
        guards=[None] * count,
        branches={n: Branch(Flow.JUMP if own else Flow.EXIT, tuple(own)) for n, own in enumerate(successors)},
        is_whole=True,
    )


def random_function(seed):
    chance = random.Random(seed)
    count = chance.randrange(2, 12)
    successors = [chance.sample(range(count), chance.choice((0, 1, 2, 2, 2))) for _ in range(count)]
    reads, writes = ([chance.randrange(8) & chance.randrange(8) for _ in range(count)] for _ in range(2))
    return successors, function_with(successors, reads, writes)


def reached(successors, starts, stops=lambda node: False):
    """A stop is reached, and leads no further."""
    seen, stack = set(), list(starts)
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            stack += [] if stops(node) else successors[node]
    return seen
