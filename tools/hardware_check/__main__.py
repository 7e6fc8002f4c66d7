"""Plants faults in our own kernels, runs them, and compares with the verdicts: python -m tools.hardware_check"""

import argparse
import random
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from sass_lsp.isa.sass.lower import with_instructions
from tools import listings
from tools.audit.hazards import is_flagged
from tools.hardware_check.faults import data_faults
from tools.hardware_check.gpu import BLOCKS, THREADS, Gpu

_RUNS = 5

Run = Callable[[bytes, str, bytes], bytes]


def outcomes(path: Path, chip: str, run: Run) -> Iterator[tuple[str, bool, bool, str]]:
    """For each fault: its kind, whether we flag it, whether the output changed, and where it is."""
    image, listing, source = path.read_bytes(), listings.listing_of(path, chip), random.Random(0)
    count = 8 * BLOCKS * THREADS
    # New data for every run, or a stale register would hold the right value from the run before.
    inputs = [struct.pack(f"<{count}f", *(source.random() for _ in range(count))) for _ in range(_RUNS)]
    for name, kernel in zip(
        re.findall(r"\.section\s+\.text\.(\w+)", listing), listings.kernels_of(listing), strict=True
    ):
        expected = [run(image, name, data) for data in inputs]
        for place, kind, control in data_faults(kernel):
            lines = list(kernel.instructions)
            lines[place] = replace(lines[place], control=control)
            faulty = with_instructions(kernel, lines)
            patched = listings.patched(image, kernel, faulty)
            differs = [run(patched, name, data) for data in inputs] != expected
            yield kind, is_flagged(faulty), differs, f"{name}+{kernel.address(place):#x}"


def main() -> int:
    argparse.ArgumentParser(prog="python -m tools.hardware_check", description=__doc__).parse_args()
    try:
        gpu = Gpu()
    except OSError as error:
        print(f"This needs an NVIDIA GPU with its driver: {error}", file=sys.stderr)
        return 2
    counts: Counter[tuple[str, bool, bool]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kernels.cubin")
        subprocess.run(
            ["nvcc", "-cubin", f"-arch={gpu.chip}", "-o", path, Path(__file__).with_name("kernels.cu")], check=True
        )
        for kind, flagged, differs, where in outcomes(path, gpu.chip, gpu.run):
            counts[kind, flagged, differs] += 1
            if differs and not flagged:
                print(f"missed: {kind} at {where}")
    for (kind, flagged, differs), count in sorted(counts.items()):
        verdict, output = "flagged" if flagged else "not flagged", "wrong" if differs else "same"
        print(f"{gpu.chip} {kind}: {count} {verdict}, {output} output")
    # A flagged fault with the same output proves nothing, since a race can be won.
    return int(not counts or any(differs and not flagged for _, flagged, differs in counts))


if __name__ == "__main__":
    sys.exit(main())
