"""Writes the tests' listings, and llvm-mc's verdicts on lines: python -m tools.amdgcn_corpus FOLDER"""

import argparse
import random
from pathlib import Path

from sass_lsp.isa.amdgcn.chips import FAMILIES, wave_sizes
from sass_lsp.isa.amdgcn.encoding.table import load_table
from tools.amdgcn_corpus import compiled, dumped
from tools.audit.amdgcn import assembled_in_any_mode
from tools.audit.amdgcn_differential import mutated_lines

_VERDICTS_A_CHIP = 300


def _write_verdicts(path: Path, lines_by_chip: dict[str, list[str]]) -> None:
    """A refused line has no word."""
    rows = (
        f"{chip}\t{line}\t{'' if each.error else hex(each.word)}\n"
        for chip, lines in lines_by_chip.items()
        for line, each in zip(lines, assembled_in_any_mode(chip, lines, wave_sizes(chip)[0]), strict=True)
    )
    path.write_text("".join(rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.amdgcn_corpus", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for chip in ("gfx942", "gfx1100", "gfx1201"):
        listing = compiled(Path(__file__).with_name("lanes.cl"), chip, "-O2", "-fno-ident")
        (folder / f"lanes.{chip}.objdump.s").write_text(dumped(listing, chip))
        if chip == "gfx1201":
            (folder / f"lanes.{chip}.s").write_text(listing)
    mutated = {}
    for chip in FAMILIES:
        source = random.Random(chip)
        mutated[chip] = source.sample(sorted(set(mutated_lines(load_table(chip), source))), _VERDICTS_A_CHIP)
    _write_verdicts(folder / "verdicts.tsv", mutated)
    # Its lines are chosen, a few for each rule. Only their words are written here.
    if (path := folder / "chosen.tsv").exists():
        chosen: dict[str, list[str]] = {}
        for chip, line, *_ in (row.split("\t") for row in path.read_text().splitlines()):
            chosen.setdefault(chip, []).append(line)
        _write_verdicts(path, chosen)


if __name__ == "__main__":
    main()
