"""Which uniform pair holds the descriptor for a global access on sm_8x (reaching definitions, for each pair).

    1  ULDC.64 UR4, c[0x0][0x118]
    2  LDG.E R0, [R2.64]               UR4: only line 1 reaches here, and it loads the descriptor
    3  UMOV UR4, 0x1
    4  STG.E [R2.64], R0               none

A write is that of a descriptor if it is the load on line 1, or if it reaches an access whose word names the pair.
"""

import re
from collections import defaultdict

from sass_lsp.analysis.reaching_defs import ReachingDefinitions
from sass_lsp.ir.cfg import ControlFlowGraph
from sass_lsp.ir.function import Accesses
from sass_lsp.ir.opinfo import Flow
from sass_lsp.ir.registers import EVERYTHING
from sass_lsp.isa.sass.encoding.decoded import OPAQUE
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.registers import REGISTERS

_DEFAULT_LOAD = re.compile(r"ULDC\.64 UR(\d+), c\[0x0\]\[0x118\]", re.IGNORECASE)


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
    reaching = _reaching(function)
    holders: dict[int, dict[int, bool]] = defaultdict(dict)  # the pairs, and whether each holds the default descriptor
    for pair in dict.fromkeys([*users, *loads]):
        registers = REGISTERS.of(name for name in (f"UR{pair}", f"UR{pair + 1}") if name in REGISTERS)
        writes = dict(zip(accesses, reaching.definitions_for(accesses, registers), strict=True))
        # In a fragment, what comes before it may be the descriptor as well, if a word says so.
        trusted = loads[pair].union(*(writes[user] for user in users[pair]))
        for index in accesses:
            if writes[index] <= trusted:
                holders[index][pair] = writes[index] <= loads[pair]
    # Another descriptor holds another cache policy, and nothing says which of two is meant.
    return {index: next(iter(pairs)) for index, pairs in holders.items() if len(pairs) == 1 or all(pairs.values())}


def _named_pair(function: SassFunction, line: Instruction) -> int | None:
    disassembly = function.table.decode(line.dumped) if function.table and line.dumped is not None else None
    field = disassembly.form.descriptor if disassembly else None
    return field.bits.read(line.dumped) if field and line.dumped is not None else None


def _reaching(function: SassFunction) -> ReachingDefinitions:
    """A script may write any register, and a jump that lists no targets may go anywhere."""
    reads, writes, kills = (list(column) for column in function.accesses)
    for index, line in function.irregular.items():
        if line.decoded is OPAQUE:
            writes[index] = kills[index] = EVERYTHING
    anywhere = tuple(function.cfg.starts)
    branches = {
        index: branch._replace(targets=branch.targets or anywhere) if branch.flow is Flow.INDIRECT_JUMP else branch
        for index, branch in function.branches.items()
    }
    cfg = ControlFlowGraph(len(function), branches, function.entries, function.side_entries, function.is_whole)
    return ReachingDefinitions(cfg, Accesses(reads, writes, kills))
