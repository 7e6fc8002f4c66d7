"""Damages binaries at random, and reads, lists and checks them: python -m tools.fuzz_binaries FILE..."""

import argparse
import random
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from sass_lsp.base.rules import INTERNAL_ERROR
from sass_lsp.formats.binary import Binary, Selection
from sass_lsp.formats.damage import Damaged
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.listings import language_for, listing_of

_EXTREMES = (b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\1\0\0\0", b'\n/*"')
_SLOW = 5  # seconds


def damaged(data: bytes, source: random.Random) -> bytes:
    if source.random() < 0.1:
        return data[: source.randrange(len(data))]
    changed = bytearray(data)
    for _ in range(source.choice((1, 2, 8, 40))):
        # Headers and tables are near the two ends.
        place = source.choice(
            (source.randrange(len(data)), source.randrange(200), len(data) - 1 - source.randrange(1500))
        )
        piece = source.choice((*_EXTREMES, source.randbytes(1), source.randbytes(1)))
        changed[place % len(data) : place % len(data) + len(piece)] = piece
    return bytes(changed)


def read_whole(data: bytes) -> None:
    """It may be refused, and nothing else may go wrong."""
    with suppress(Damaged):
        binary = Binary(memoryview(data), Selection())
        for holder, function in (each for piece in binary.pieces for each in binary.functions(piece)):
            if language := language_for(function):
                lines = listing_of(function, language, holder.sources(function))
                assert not any("\n" in line for line in lines)
                assert INTERNAL_ERROR not in (each.code for each in Document("\n".join(lines), language).findings())
        binary.why_empty()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz_binaries", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="small ones are best")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first case; a failure names its own")
    options = parser.parse_args()
    seeds, end = [path.read_bytes() for path in options.files], time.monotonic() + options.seconds
    case, failures = options.seed, set[str]()
    while (started := time.monotonic()) < end:
        try:
            read_whole(damaged(seeds[case % len(seeds)], random.Random(case)))
            assert time.monotonic() - started < _SLOW
        except Exception:
            if (place := traceback.format_exc(limit=-1).splitlines()[1]) not in failures:
                print(f"case {case}: {traceback.format_exc(limit=-2)}")
            failures.add(place)
        case += 1
    print(f"{case - options.seed:,} cases, {len(failures)} kinds of failure")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
