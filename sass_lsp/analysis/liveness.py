"""Which registers hold a value that is still to be read (liveness, backward, union at joins).

1      MOV R0, 1          nothing is live before this
2  @P0 MOV R0, 2          R0 is: a guarded write does not end the value before it
3      STS [R1], R0
"""

from collections.abc import Iterator
from operator import or_

from sass_lsp.analysis.dataflow import solve
from sass_lsp.analysis.history import history
from sass_lsp.base.limits import spend
from sass_lsp.ir.function import Accesses, Function
from sass_lsp.ir.registers import EVERYTHING, RegSet


def liveness(function: Function, accesses: Accesses | None = None) -> list[RegSet]:
    """By instruction, what is live just before it. `accesses` replace the function's own."""
    cfg, (reads, _, kills) = function.cfg, accesses or function.accesses
    before = [0] * len(function)

    def transfer(number: int, live: RegSet) -> Iterator[tuple[int, RegSet]]:
        indices = cfg.blocks[number].indices
        spend(len(indices) // 4)
        for index in reversed(indices):
            before[index] = live = live & ~kills[index] | reads[index]
        return ((predecessor, live) for predecessor in cfg.predecessors[number])

    solve(cfg.order[::-1], dict.fromkeys(cfg.order, 0), transfer, or_)
    return before


def register_pressure(function: Function, accesses: Accesses | None = None) -> list[int]:
    """By instruction, how many allocated registers it writes or keeps live."""
    live = liveness(function, accesses) if accesses else function.analysis(liveness)
    writes, count = (accesses or function.accesses).writes, function.registers.count
    # A register that only guarded instructions write would otherwise be live from the entry on.
    on_entry = history(function.cfg, writes) if function.starts_empty else {}
    pressure = []
    for block in function.cfg.blocks:
        written = on_entry.get(block.number, EVERYTHING)
        for index in block.indices:
            written |= writes[index]
            pressure.append(count(live[index] & written | writes[index]))
    return pressure
