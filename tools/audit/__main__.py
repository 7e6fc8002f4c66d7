"""Measures the product on NVIDIA's libraries against nvdisasm, and on compiled OpenCL C against llc."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from sass_lsp.evergreen.chips import FAMILY_OF_CHIP
from sass_lsp.sass.table import ASSUMED_CHIP, TABLE_NAMES
from tools import evergreen_corpus, vendor
from tools.audit import evergreen, sass
from tools.audit.tally import Tally


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.audit", description=__doc__)
    chips = [*TABLE_NAMES, *evergreen_corpus.CHIPS]
    parser.add_argument("--arch", nargs="+", choices=chips, default=[ASSUMED_CHIP])
    parser.add_argument("--library", nargs="*", choices=vendor.LIBRARIES, default=["curand", "nvjpeg"])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="audit only every Nth cubin of a library")
    parser.add_argument(
        "--files", nargs="+", type=Path, help="your own cubins, or llc listings with encodings, instead"
    )
    parser.add_argument("--examples", type=int, default=4, help="how many kinds of miss to show")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def _corpora(chip: str, options: argparse.Namespace) -> Iterator[tuple[str, Sequence[Path]]]:
    if options.files:
        yield "your own", options.files
    elif chip in FAMILY_OF_CHIP:
        yield "compiled by llc", evergreen_corpus.listings(chip)
    else:
        for library in options.library:
            yield vendor.LIBRARIES[library], vendor.cubins(library, chip)[:: options.every]


def _tally(audit: Callable[[Path], Tally], paths: Sequence[Path], title: str, jobs: int) -> Tally:
    tally = Tally()
    with ProcessPoolExecutor(jobs) as pool:
        for result in tqdm(pool.map(audit, paths), title, len(paths), disable=None, leave=False):
            tally.add(result)
    return tally


def main() -> int:
    options = _options()
    passed = True
    for chip in options.arch:
        is_amd = chip in FAMILY_OF_CHIP
        audit = partial(evergreen.audit_listing if is_amd else sass.audit_cubin, chip=chip)
        for name, paths in _corpora(chip, options):
            title = f"{chip}, {name}, {len(paths)} files"
            tally = _tally(audit, paths, title, options.jobs)
            print(title, *tally.report(options.examples), sep="\n", flush=True)
            passed &= (evergreen if is_amd else sass).meets_target(tally)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
