"""Checks every amdgcn source and code object under some folders, and sorts the findings by those that were read.

It fetches nothing. docs/dev/measurements.md says which projects to get.
"""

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

from tools.audit.tally import Tally
from tools.shipped_code import projects, verdicts
from tools.shipped_code.projects import Options, Result

_LEAST_CHECKED, _MOST_FALSE_WARNINGS, _LEAST_FOUND = 0.99, 1 / 100_000, 117 / 120


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.shipped_code", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--measure", choices=["findings", "faults"], default="findings")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file")
    parser.add_argument("--guess", action="store_true", help="do not name the chip of a code object")
    parser.add_argument("--defsym", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--list", type=Path, metavar="FILE", help="write each finding there, with its verdict, as JSON")
    parser.add_argument("--seed", default="audit")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def _summary(folder: Path, results: list[Result]) -> bool:
    checked, skipped = sum(each.checked for each in results), sum(each.skipped for each in results)
    share = checked / max(1, checked + skipped)
    print(f"{folder}: {len(results):,} files, {checked:,} of {checked + skipped:,} instructions checked, {share:.2%}")
    rows = [row for each in results for row in each.findings]
    counts = Counter((row["verdict"], row["severity"], row["code"], row["kind"]) for row in rows)
    for (verdict, severity, code, kind), count in sorted(counts.items()):
        print(f"  {count:>7,}  {verdict:<7} {severity}[{code}] {kind}")
    wrong = Counter(row["severity"] for row in rows if row["verdict"] in ("false", verdicts.UNREAD))
    return share >= _LEAST_CHECKED and not wrong["error"] and wrong["warning"] <= _MOST_FALSE_WARNINGS * checked


def main() -> int:
    arguments = _arguments()
    symbols = tuple((name, int(value, 0)) for name, _, value in (each.partition("=") for each in arguments.defsym))
    gc.set_threshold(50_000)  # as the command does
    passed, listed = True, list[dict[str, object]]()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for folder in arguments.folders:
            paths = projects.kernels_in(folder)[:: arguments.every]
            options = Options(folder, symbols, arguments.guess, arguments.seed)
            if arguments.measure == "faults":
                tally = Tally()
                for each in tqdm(pool.map(partial(projects.plant, options), paths), total=len(paths), disable=None):
                    tally.add(each)
                print(folder, *tally.report(examples=4), sep="\n", flush=True)
                passed &= all(tally.share(name) >= _LEAST_FOUND for name in tally.total if name.endswith("certain"))
            else:
                results = list(tqdm(pool.map(partial(projects.check, options), paths), total=len(paths), disable=None))
                passed &= _summary(folder, results)
                listed += (row for each in results for row in each.findings)
    if arguments.list:
        arguments.list.write_text(json.dumps(listed, indent=1))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
