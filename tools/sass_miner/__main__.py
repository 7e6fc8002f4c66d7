"""Writes the timing table of all chips: python -m tools.sass_miner"""

import argparse
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tqdm import tqdm

import sass_lsp.isa.sass
from sass_lsp.isa.sass.chips import FAMILIES
from tools import libraries, listings
from tools.sass_miner.observe import Observations, observe_cubin
from tools.sass_miner.tables import timing_lines

_SAMPLED = {"cublas": 150_000, "cudnn": 150_000}  # instructions a chip; the others are small


def mined_cubins(chip: str) -> Iterator[Path]:
    for corpus in listings.CORPORA:
        if corpus in _SAMPLED:
            yield from listings.sample(listings.cubins(corpus, chip), _SAMPLED[corpus], "mine")
        elif corpus not in libraries.HELD_OUT:
            yield from listings.cubins(corpus, chip)


def observe_all(jobs: int) -> dict[str, Observations]:
    seen = {chip: Observations() for chip in FAMILIES}
    with ProcessPoolExecutor(jobs) as pool:
        started = [(chip, pool.submit(observe_cubin, path, chip)) for chip in FAMILIES for path in mined_cubins(chip)]
        for chip, job in tqdm(started, unit="cubin", disable=None):
            seen[chip].add(job.result())
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sass_miner", description="Mines every chip's timing.")
    default = Path(sass_lsp.isa.sass.__file__).with_name("data") / "timing.table"
    parser.add_argument("--output", type=Path, default=default, help="default: the package's data")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seen = observe_all(options.jobs)
    options.output.write_text("".join(timing_lines(seen)), encoding="utf-8", newline="\n")
    for chip in FAMILIES:
        print(f"{chip}: {seen[chip].issued.total():,} instructions")


if __name__ == "__main__":
    main()
