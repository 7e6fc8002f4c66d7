"""Which uniform pair holds the descriptor for a global access on sm_8x (reaching definitions, for each pair).

    1  ULDC.64 UR4, c[0x0][0x118]
    2  LDG.E R0, [R2.64]               UR4: only line 1 reaches here, and it loads the descriptor
    3  UMOV UR4, 0x1
    4  STG.E [R2.64], R0               none

A write is that of a descriptor if it is the load on line 1, or if it reaches an access whose word names the pair.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sass_lsp.base.limits import tick
from sass_lsp.isa.sass.encoding.decoded import OPAQUE, names_of
from sass_lsp.isa.sass.flow import INDIRECT_JUMPS, Block, blocks_of, reachable
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.instruction import Instruction

_DEFAULT_LOAD = re.compile(r"ULDC\.64 UR(\d+), c\[0x0\]\[0x118\]", re.IGNORECASE)

Writes = frozenset[int]  # instructions by index, and as ~n whatever comes before block n, which nothing here leads to


@lru_cache(maxsize=2)
def descriptors_of(function: SassFunction) -> dict[int, int]:
    """By the index of an access, the first register of its pair. Only those for which that is certain."""
    loads: dict[int, set[int]] = defaultdict(set)
    users: dict[int, list[int]] = defaultdict(list)
    accesses = []
    for index, line in enumerate(function.instructions):
        if line.decoded.descriptor:
            accesses.append(index)
            if (pair := _named_pair(function, line)) is not None:
                users[pair].append(index)
        elif line.statement and (load := _DEFAULT_LOAD.fullmatch(line.statement.plain_text())):
            loads[int(load[1])].add(index)
    blocks = blocks_of(function)
    holders: dict[int, dict[int, bool]] = defaultdict(dict)  # the pairs, and whether each holds the default descriptor
    for pair in dict.fromkeys([*users, *loads]):
        low, high = (_reaching(function, blocks, f"UR{number}") for number in (pair, pair + 1))
        trusted = loads[pair].union(*(low[user] | high[user] for user in users[pair]))
        for index in accesses:
            if (writes := low[index] | high[index]) and writes <= trusted:
                holders[index][pair] = writes <= loads[pair]
    # Another descriptor holds another cache policy, and nothing says which of two is meant.
    return {index: next(iter(pairs)) for index, pairs in holders.items() if len(pairs) == 1 or all(pairs.values())}


def _named_pair(function: SassFunction, line: Instruction) -> int | None:
    disassembly = function.table.decode(line.dumped) if function.table and line.dumped is not None else None
    field = disassembly.form.descriptor if disassembly else None
    return field.bits.read(line.dumped) if field and line.dumped is not None else None


def _reaching(function: SassFunction, blocks: Sequence[Block], register: str) -> list[Writes]:
    """By instruction, the writes of the register that can reach it."""
    lines = function.instructions
    writers = {i for i, line in enumerate(lines) if line.decoded is OPAQUE or register in names_of(line.decoded.writes)}
    edges = [list(_edges(function, blocks, block, writers)) for block in blocks]
    entered = {successor for leaving in edges for successor, _ in leaving} - {0}
    on_entry = [frozenset() if block.number in entered else frozenset({~block.number}) for block in blocks]
    reaching: list[Writes] = [frozenset()] * len(lines)
    pending = list(reversed(range(len(blocks))))
    while pending:
        tick()
        block = blocks[pending.pop()]
        writes = on_entry[block.number]
        for index in range(block.start, block.end):
            reaching[index] = writes
            if index in writers:
                is_sure = lines[index].decoded.guard is None
                writes = frozenset({index}) if is_sure else writes | {index}
        for successor, on_the_way in edges[block.number]:
            if not writes | on_the_way <= on_entry[successor]:
                on_entry[successor] |= writes | on_the_way
                pending.append(successor)
    return reaching


def _edges(
    function: SassFunction, blocks: Sequence[Block], block: Block, writers: set[int]
) -> Iterator[tuple[int, Writes]]:
    """Each successor, with the writes that a callee may make before it."""
    last = function.instructions[block.end - 1].statement
    if last and last.mnemonic.text.upper() in INDIRECT_JUMPS and not block.jumps:  # it may go anywhere
        yield from ((other.number, frozenset()) for other in blocks)
    yield from ((target, frozenset()) for target in block.jumps)
    if block.falls_through:
        callees = [blocks[number] for number in reachable(blocks, block.jumps)] if block.calls else []
        yield block.number + 1, frozenset(i for i in writers if any(each.start <= i < each.end for each in callees))
