"""Runs the analysis of races on each kernel of some binaries, folders of them, or amdgcn listings of one kernel."""

import argparse
import gc
import json
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from tools import amdgcn_corpus, libraries, sass_corpus
from tools.audit.tally import Tally
from tools.races.kernels import Options, measure


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.races", description=__doc__)
    parser.add_argument("inputs", nargs="+", help="paths, triton, or of " + ", ".join(libraries.LIBRARIES))
    parser.add_argument("--arch", metavar="CHIP")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth file")
    parser.add_argument("--every-kernel", type=int, default=1, metavar="N", help="and of those, every Nth kernel")
    parser.add_argument("--plant", action="store_true", help="also try one mutation of each kind in each kernel")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the findings, and the listings to read")
    parser.add_argument("--examples", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def _paths(name: str, chip: str) -> list[Path]:
    if name in libraries.LIBRARIES:
        return libraries.cubins(name, chip)
    if name == "triton":
        return amdgcn_corpus.triton_listings(chip) if chip.startswith("gfx") else sass_corpus.triton_cubins(chip)
    return sorted(filter(Path.is_file, Path(name).rglob("*"))) if os.path.isdir(name) else [Path(name)]


def main() -> int:
    arguments = _arguments()
    gc.set_threshold(100_000)  # as the command does
    options, listed = Options(arguments.arch, arguments.every_kernel, arguments.plant, arguments.keep), []
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in arguments.inputs:
            paths, tally, kinds = _paths(name, arguments.arch or "sm_90")[:: arguments.every], Tally(), Counter[str]()
            for own, rows in tqdm(pool.map(partial(measure, options), paths), total=len(paths), disable=None):
                tally.add(own)
                kinds.update(row["cause"].lower() + ", as errors" * row["is_error"] for row in rows)
                listed += rows
            report = (line for line in tally.report(arguments.examples) if "findings  " not in line)
            print(name, *report, *(f"  {count:>6,} {kind}" for kind, count in kinds.items()), sep="\n", flush=True)
    if arguments.keep:
        (arguments.keep / "findings.json").write_text(json.dumps(listed, indent=1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
