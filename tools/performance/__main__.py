"""Measures `analyze` and `diff`. It needs nvcc and g++ on the PATH."""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP
from tools import listings, llvm
from tools.performance import cycles, occupancy, renumbering

_MOST_MEDIAN_ERROR = 0.15
_DIFF_SAMPLE = 15_000  # instructions of each library
_UNKNOWN_TO_LLC = ("gfx940", "gfx941")


def _tally(chip: str, answers: Iterable[occupancy.Answer]) -> bool:
    every = list(answers)
    wrong = [each for each in every if each.ours != each.theirs]
    print(f"{chip}: {len(every) - len(wrong):,} of {len(every):,} equal", *wrong[:3], sep="\n  ", flush=True)
    return not wrong


def _occupancy(scratch: Path, chips: list[str]) -> bool:
    verdicts = [
        _tally(chip, occupancy.of_nvidia(scratch, chip, 10_000))
        if chip in occupancy.DEVICES
        else _tally(chip, occupancy.of_amd(scratch, llvm.prefix() / "bin" / "llc", chip, 60))
        for chip in chips or [*occupancy.DEVICES, *(each for each in FAMILY_OF_CHIP if each not in _UNKNOWN_TO_LLC)]
    ]
    return all(verdicts)


def _cycles(scratch: Path) -> bool:
    found = list(cycles.results(scratch))
    print("| chip | case | measured | estimated | error | source |\n| --- | --- | ---: | ---: | ---: | --- |")
    for each in found:
        figures = f"{each.measured:g} | {each.estimated:.3g} | {each.error:+.0%}"
        print(f"| {each.chip} | {each.what} | {figures} | {each.source}{', an input' * each.is_input} |")
    errors = [
        [abs(each.error) for each in found if keeps_inputs or not each.is_input] for keeps_inputs in (True, False)
    ]
    for title, own in zip(("all", "those that are no input of the model"), errors, strict=True):
        figures = f"median error {median(own):.1%}, mean {sum(own) / len(own):.1%}, worst {max(own):.0%}"
        print(f"{title}: {len(own)} cases, {figures}")
    return max(map(median, errors)) <= _MOST_MEDIAN_ERROR


def _diff(scratch: Path, chips: list[str]) -> bool:
    verdicts = []
    for chip in chips or ("sm_80", "sm_90", "sm_120"):
        libraries = (listings.cubins(each, chip) for each in ("nvjpeg", "cublas", "cusparse", "npp"))
        cubins = [path for own in libraries for path in listings.sample(own, _DIFF_SAMPLE, "")]
        verdicts.append(renumbering.measure(chip, cubins, scratch))
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.performance", description=__doc__)
    parser.add_argument("measure", choices=("occupancy", "cycles", "diff"))
    parser.add_argument("--arch", nargs="+", default=[], help="for occupancy and diff")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.measure == "cycles":
            return not _cycles(Path(folder))
        return not (_diff if options.measure == "diff" else _occupancy)(Path(folder), options.arch)


if __name__ == "__main__":
    sys.exit(main())
