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
# By the two lines, the pairs on which we differ on purpose.
_REASONS = {
    r"\w+_(load|read)\w* .* \| .*_dpp ": "LLVM counts states after a load, whose wait has to come anyway",
    r"v_(exp|\w+_sdwa).* \| global_load_lds": "LLVM takes a load into LDS for a VALU instruction",
    r"v_dot2_.* \| v_(mfma|dot2)": "LLVM takes a dot product's op_sel_hi for a partial write",
    r"buffer_store_dwordx4 .*s4 \| ": "llvm-project 197267 is newer than LLVM 22",
    r"v_mfma_f32_\w+x\d+f32 .* \| v_mfma_f32_\w+f16": "the manual asks for states where LLVM has none",
    r".* lds \| ds_read|global_load_lds.* \| ds_read": "MIR without memory operands does not tell LLVM of the copy",
    r"s_load.* \| s_load": "the same load twice leaves the same value",
    r"ds_read.* \| ds_read": "LDS returns in order, so the later result is the one that stays",
}


def meets_target(tally: Tally) -> bool:
    return tally.right == tally.total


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


def compare(chip: str, lines: list[str] | None = None) -> Tally:
    tally, lines = Tally(), lines or samples(chip)
    measures = {"states equal": states(chip, lines) if generation(chip) <= 9 else (), "waits equal": waits(chip, lines)}
    for measure, rows in measures.items():
        for pair, theirs, ours in (row for row in rows if row[1] or row[2]):
            text = " | ".join(pair)
            if theirs != ours and (reason := next((why for key, why in _REASONS.items() if re.match(key, text)), None)):
                tally.apart[f"pairs: {reason}"] += 1
            else:
                name = " | ".join(line.split()[0] for line in pair)
                tally.count(measure, theirs == ours, name, f"LLVM {theirs}, we {ours}: {text}")
    return tally
