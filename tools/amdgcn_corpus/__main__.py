"""Writes the tests' listings, and llvm-mc's verdicts on mutated lines: python -m tools.amdgcn_corpus FOLDER"""

import argparse
import random
from pathlib import Path

from sass_lsp.isa.amdgcn.chips import FAMILIES, generation
from sass_lsp.isa.amdgcn.encoding.table import load_table
from tools.amdgcn_corpus import compiled, dumped
from tools.audit.amdgcn import assembled_in_any_mode
from tools.audit.amdgcn_differential import mutated_lines

_VERDICTS_A_CHIP = 300


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.amdgcn_corpus", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for chip in ("gfx942", "gfx1100", "gfx1201"):
        listing = compiled(Path(__file__).with_name("lanes.cl"), chip, "-O2", "-fno-ident")
        (folder / f"lanes.{chip}.objdump.s").write_text(dumped(listing, chip))
        if chip == "gfx1201":
            (folder / f"lanes.{chip}.s").write_text(listing)
    rows = []
    for chip in FAMILIES:
        source = random.Random(chip)
        lines = source.sample(sorted(set(mutated_lines(load_table(chip), source))), _VERDICTS_A_CHIP)
        answers = assembled_in_any_mode(chip, lines, 64 if generation(chip) == 9 else 32)
        rows += [
            f"{chip}\t{line}\t{'' if each.error else hex(each.word)}\n"
            for line, each in zip(lines, answers, strict=True)
        ]
    (folder / "verdicts.tsv").write_text("".join(rows))


if __name__ == "__main__":
    main()
