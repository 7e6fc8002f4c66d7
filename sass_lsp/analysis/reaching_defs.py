"""Which writes can reach each read (reaching definitions, forward, union at joins).

    1      MOV R0, 1
    2  @P0 MOV R0, 2          a guarded write does not kill the one before it
    3      IADD3 R1, R0, ...  R0 is reached by lines 1 and 2

It is solved for one register at a time, when that is first asked about.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from operator import or_

from sass_lsp.analysis.dataflow import solve
from sass_lsp.base.bits import set_bits
from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import Memo
from sass_lsp.ir.cfg import ControlFlowGraph
from sass_lsp.ir.function import Accesses, Function
from sass_lsp.ir.registers import RegSet

ENTRY = -1  # stands for the value that a register has when the code is entered


class _OneRegister:
    """A set of its definitions is an integer, whose bit n is `definitions[n]`."""

    def __init__(self, cfg: ControlFlowGraph, accesses: Accesses, touched: list[RegSet], register: RegSet) -> None:
        spend(len(touched) // 16)
        self._cfg, self._accesses, self._register = cfg, accesses, register
        self.touching = [index for index, registers in enumerate(touched) if registers & register]
        self.definitions = [ENTRY, *(index for index in self.touching if accesses.writes[index] & register)]
        self.numbers = {index: number for number, index in enumerate(self.definitions)}
        self._on_entry = solve(cfg.order, dict.fromkeys(cfg.roots, 1), self._transfer, or_)

    def _transfer(self, number: int, reaching: int) -> Iterator[tuple[int, int]]:
        block = self._cfg.blocks[number]
        reaching = self._through(block.start, block.end, reaching)
        return ((successor, reaching) for successor in self._cfg.successors[number])

    def _through(self, start: int, end: int, reaching: int) -> int:
        own = self.touching[bisect_left(self.touching, start) : bisect_left(self.touching, end)]
        spend(len(own))
        for index in own:
            if self._accesses.kills[index] & self._register:
                reaching = 0
            if index in self.numbers:
                reaching |= 1 << self.numbers[index]
        return reaching

    def before(self, indices: Collection[int]) -> Iterator[int]:
        """For instructions in rising order."""
        block, done, reaching = None, 0, 0
        for index in indices:
            if block is None or index >= block.end:
                block = self._cfg.block_of(index)
                done, reaching = block.start, self._on_entry.get(block.number, 1)
            done, reaching = index, self._through(done, index, reaching)
            yield reaching


class ReachingDefinitions:
    def __init__(self, cfg: ControlFlowGraph, accesses: Accesses) -> None:
        self._reads = accesses.reads
        touched = [read | written | killed for read, written, killed in zip(*accesses, strict=True)]
        self._by_bit = Memo[int, _OneRegister](lambda bit: _OneRegister(cfg, accesses, touched, 1 << bit))

    def definitions(self, index: int, registers: RegSet) -> set[int]:
        """The instructions whose write of these registers can reach this one, and `ENTRY` if a path has no write."""
        return self.definitions_for([index], registers)[0]

    def definitions_for(self, indices: Collection[int], registers: RegSet) -> list[set[int]]:
        """The same for many instructions, in rising order."""
        found: list[set[int]] = [set() for _ in indices]
        for own in map(self._by_bit.__getitem__, set_bits(registers)):
            for definitions, reaching in zip(found, own.before(indices), strict=True):
                definitions.update(own.definitions[number] for number in set_bits(reaching))
        return found

    def uses(self, definitions: Collection[int], registers: RegSet) -> set[int]:
        """The instructions that can read what one of these leaves in the registers."""
        found: set[int] = set()
        for bit in set_bits(registers):
            own = self._by_bit[bit]
            wanted = sum(1 << own.numbers[index] for index in set(definitions) if index in own.numbers)
            readers = [index for index in own.touching if self._reads[index] >> bit & 1]
            found.update(
                index for index, reaching in zip(readers, own.before(readers), strict=True) if reaching & wanted
            )
        return found


def reaching_definitions(function: Function) -> ReachingDefinitions:
    return ReachingDefinitions(function.cfg, function.accesses)
