"""The analyses of one kernel, each run once however many rules ask."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.flow import blocks_of, reachable
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.distances import Distances
from sass_lsp.isa.sass.hazards.effects import Effects, effects_of
from sass_lsp.isa.sass.hazards.paths import Paths
from sass_lsp.isa.sass.hazards.pending import Facts
from sass_lsp.isa.sass.hazards.scoreboard import Scoreboard
from sass_lsp.isa.sass.hazards.timing import timing_of
from sass_lsp.isa.sass.instruction import Instruction


def _effects(line: Instruction) -> Effects:
    return effects_of(line.decoded)


class Analysis:
    def __init__(self, function: SassFunction) -> None:
        self.function = function
        self.lines = function.instructions
        self.blocks = blocks_of(function)
        self.effects = function.each(_effects)
        self.timing = timing_of(*function.chip.families)
        self.paths = Paths(self.lines, self.blocks, self.effects)

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self.function, self.paths, Facts(self.function, self.blocks, self.effects, self.timing))

    def distances(self) -> Distances:
        return Distances(self.paths, self.timing.horizons.__getitem__)

    @cached_property
    def is_function(self) -> bool:
        """It returns, so it has a caller."""
        own = reachable(self.blocks, [0], into_calls=False) if self.blocks else ()
        return any(self.blocks[number].returns for number in own)

    @cached_property
    def entered(self) -> set[int]:
        """The blocks that can run."""
        return reachable(self.blocks, [0])

    @cached_property
    def setters(self) -> list[list[int]]:
        """By barrier, the instructions that count it up."""
        places = range(len(self.lines))
        return [[index for index in places if self.paths.sets(index, barrier)] for barrier in range(BARRIER_COUNT)]

    def with_mnemonic(self, *mnemonics: str) -> Iterator[int]:
        places = () if self._mnemonics.isdisjoint(mnemonics) else enumerate(self.effects)
        return (index for index, effects in places if effects.mnemonic in mnemonics)

    @cached_property
    def _mnemonics(self) -> set[str]:
        return {effects.mnemonic for effects in self.effects}

    def name(self, index: int) -> str:
        """`LDS.64 on line 4`"""
        line = self.lines[index]
        return f"{line.statement.name if line.statement else 'the instruction'} on line {line.number + 1}"


@lru_cache(maxsize=1)
def analysis_of(function: SassFunction) -> Analysis:
    return Analysis(function)
