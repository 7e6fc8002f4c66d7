"""Prints each figure of speed and memory beside its target: python -m tools.benchmark"""

import argparse
import compileall
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import sass_lsp
from tools.benchmark.editor import Row, edit_rows, server_rows
from tools.benchmark.hostile import hostile_rows
from tools.benchmark.processes import COMMAND, least_cpu, succeeding
from tools.benchmark.subjects import SUBJECTS, Subject, long_listing, one_kernel, with_symbols

_PARTS = ("check", "server", "scaling", "hostile")
_LONG, _LONGEST, _LONG_KERNEL = 100_000, 1_000_000, 50_000
_STARTS = 5
_CHECK = (*COMMAND, "check", "--jobs", "1")


def _check_rows(subject: Subject, listings: Sequence[tuple[Path, float]]) -> Iterator[Row]:
    """One process a file on either side, so that start-up counts for both."""
    for listing, theirs in listings:
        ours = least_cpu([*_CHECK, listing], worst_status=1)
        total = sum(bool(subject.instruction.match(line)) for line in listing.read_text().splitlines())
        yield (
            f"{listing.name}, {total:,} instructions",
            f"{ours:.1f} s, {ours / theirs:.2f}x",
            f"{subject.baseline}, {theirs:.1f} s",
        )
    fastest = min(succeeding([*COMMAND, "explain", "--arch", *subject.example]).wall for _ in range(_STARTS))
    yield "explain, start to finish", f"{1000 * fastest:.0f} ms", "300 ms"


def _scaling_rows(subject: Subject, listings: Sequence[Path], folder: Path) -> Iterator[Row]:
    lines = long_listing(subject, listings, _LONG)
    files = {f"{size:,} instructions": long_listing(subject, listings, size) for size in (_LONG, _LONGEST)}
    files |= {f"one kernel of {size:,}": _kernel(subject, lines, size) for size in (_LONG_KERNEL // 10, _LONG_KERNEL)}
    for name, text in files.items():
        (folder / "long").write_text("\n".join(text))
        cost = succeeding([*_CHECK, folder / "long"], worst_status=1)
        yield f"check, {name}", f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB", "linear"
    yield from edit_rows(subject, _kernel(subject, lines, _LONG_KERNEL))


def _kernel(subject: Subject, lines: Sequence[str], size: int) -> list[str]:
    kernel = one_kernel(subject, lines, size)
    return with_symbols(kernel) if subject.language == "amdgcn" else kernel


def _print(title: str, rows: Iterable[Row]) -> None:
    print(title)
    for what, figure, target in rows:
        print(f"  {what:<44} {figure:<32} {target}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--language", nargs="+", choices=SUBJECTS, default=list(SUBJECTS))
    parser.add_argument("--part", nargs="+", choices=_PARTS, default=_PARTS)
    options = parser.parse_args()
    compileall.compile_dir(Path(sass_lsp.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in options.language if set(options.part) != {"hostile"} else ():
            subject = SUBJECTS[name]
            timed = list(subject.listings(folder))
            listings = [path for path, _ in timed if path.suffix != ".dump"]
            if "check" in options.part:
                _print(f"{name}, commands", _check_rows(subject, timed))
            if "server" in options.part:
                lines = long_listing(subject, listings, _LONG)
                _print(f"{name}, server with {_LONG:,} instructions", server_rows(subject, lines))
            if "scaling" in options.part:
                _print(f"{name}, growth", _scaling_rows(subject, listings, folder))
        if "hostile" in options.part:
            _print("hostile files of 5 MB, under a cap of 2 GB", hostile_rows(folder))


if __name__ == "__main__":
    main()
