"""Compares the wait states and waits that we ask for between two instructions with those that LLVM inserts."""

import re
from collections.abc import Iterator
from importlib import resources
from itertools import product

from sass_lsp.isa.amdgcn.chips import generation, wave_sizes
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.wait_states import shortfalls
from sass_lsp.isa.amdgcn.hazards.waits import Waits
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.workspace.document import Document
from tools.audit import llvm_passes
from tools.audit.amdgcn import functions_of
from tools.audit.tally import Tally

_NOP = re.compile(r"S_NOP (\d+)")


def meets_target(tally: Tally) -> bool:
    """A manual may ask for more than LLVM does, so only asking for less is a miss."""
    return all(tally.share(name) == 1 for name in tally.total if "no fewer" in name or "LLVM waits" in name)


def samples(chip: str) -> list[str]:
    """Those of the list that the chip has. They share a few registers, so that most pairs depend on each other."""
    lines = resources.files("tools.audit").joinpath("amdgcn_pairs.s").read_text("utf-8").splitlines()
    return [line for line in lines if decode(line.partition(";")[0], (), load_table(chip), wave_sizes(chip)[0]).form]


def _function(chip: str, pair: tuple[str, str]) -> AmdgcnFunction:
    return next(functions_of(Document("\n".join(pair), Amdgcn(), chip)))


def states(chip: str, lines: list[str]) -> Iterator[tuple[tuple[str, str], int, int]]:
    """Each pair, with LLVM's states and ours, those of `cautious-nop` included."""
    pairs = list(product(lines, lines))
    for pair, added in zip(pairs, llvm_passes.inserted(chip, "post-RA-hazard-rec", pairs), strict=True):
        ours = max((short.needed for short in shortfalls(_function(chip, pair), is_cautious=True)), default=0)
        yield pair, sum(int(count) + 1 for count in _NOP.findall("\n".join(added))), ours


def waits(chip: str, lines: list[str]) -> Iterator[tuple[tuple[str, str], bool, bool]]:
    """Each pair that starts with a counted operation, with whether LLVM waits and whether we ask for it."""
    counted = [line for line in lines if decode(line, (), load_table(chip), wave_sizes(chip)[0]).counts]
    pairs = list(product(counted, lines))
    for pair, added in zip(pairs, llvm_passes.inserted(chip, "si-insert-waitcnts", pairs), strict=True):
        yield pair, any("S_WAIT" in line for line in added), bool(_function(chip, pair).analysis(Waits).hazards)


def compare(chip: str) -> Tally:
    tally, lines = Tally(), samples(chip)
    for pair, theirs, ours in states(chip, lines) if generation(chip) <= 9 else ():
        name, example = " | ".join(line.split()[0] for line in pair), f"LLVM {theirs}, we {ours}: {' | '.join(pair)}"
        if theirs or ours:
            tally.count("no fewer states", ours >= theirs, name, example)
            tally.count("no more states", ours <= theirs, name, example)
    for pair, waited, asked in waits(chip, lines):
        if waited or asked:
            name = " | ".join(line.split()[0] for line in pair)
            tally.count("asked where LLVM waits" if waited else "not asked elsewhere", waited == asked, name, " | ".join(pair))
    return tally
