"""Times the product beside nvdisasm, in one run: python -m tools.benchmark"""

import argparse
import asyncio
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from tools import libraries, vendor

_INSTRUCTIONS = 100_000
_EDITS = 30
_SERVER = (sys.executable, "-m", "sass_lsp")
_URI = "file:///benchmark.sass"


def _cpu_seconds(command: Sequence[str | Path], output: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with output.open("w") as stream:
        subprocess.run(command, stdout=stream, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _is_instruction(line: str) -> bool:
    return "; " in line and "/* 0x" in line


def _time_check(library: str, chip: str, folder: Path) -> list[Path]:
    """One process a cubin on either side, so that start-up counts for both."""
    listings, printing, checking = [], 0.0, 0.0
    for cubin in libraries.cubins(library, chip):
        listings.append(folder / f"{cubin.stem}.sass")
        printing += _cpu_seconds([vendor.program("nvdisasm"), "-hex", cubin], listings[-1])
        checking += _cpu_seconds([*_SERVER, "check", listings[-1]], folder / "report")
    count = sum(_is_instruction(line) for listing in listings for line in listing.read_text().splitlines())
    print(
        f"{library:<7} {count:>8,} instructions: nvdisasm -hex {printing:5.1f} s, check {checking:5.1f} s of CPU, "
        f"{checking / printing:.2f}x"
    )
    return listings


def _long_listing(listings: Sequence[Path]) -> list[str]:
    """Whole sections, until there are enough instructions."""
    lines: list[str] = []
    count = 0
    for line in (line for listing in listings for line in listing.read_text().splitlines()):
        if count >= _INSTRUCTIONS and ".section" in line:
            break
        lines.append(line)
        count += _is_instruction(line)
    return lines


async def _time_server(lines: list[str]) -> None:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[int | None] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def receive(params: types.PublishDiagnosticsParams) -> None:
        published.put_nowait(params.version)

    async def timed_answers(number: int, version: int, started: float) -> tuple[float, float]:
        column = lines[number].index("*/") + 2
        column += len(lines[number][column:]) - len(lines[number][column:].lstrip())
        where = types.HoverParams(types.TextDocumentIdentifier(_URI), types.Position(number, column))
        if await client.text_document_hover_async(where) is None:
            raise RuntimeError(f"no hover on line {number + 1}")
        hovered = time.perf_counter()
        while await published.get() != version:
            pass
        return 1000 * (hovered - started), 1000 * (time.perf_counter() - started)

    await client.start_io(*_SERVER)
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    places = [number for number, line in enumerate(lines) if _is_instruction(line)]
    text = "\n".join(lines)
    started = time.perf_counter()
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(_URI, "nvidia-sass", 0, text)))
    opening = await timed_answers(places[0], 0, started)
    print(f"server, {len(places):,} instructions in {len(text) / 1e6:.0f} MB")
    print(f"  after opening: hover {opening[0]:.0f} ms, diagnostics {opening[1]:.0f} ms")
    timings = []
    for version, number in enumerate(places[:: len(places) // _EDITS], 1):
        end = types.Position(number, len(lines[number]))
        change = types.TextDocumentContentChangePartial(types.Range(end, end), " ")
        started = time.perf_counter()
        edited = types.VersionedTextDocumentIdentifier(version=version, uri=_URI)
        client.text_document_did_change(types.DidChangeTextDocumentParams(edited, [change]))
        timings.append(await timed_answers(number, version, started))
    for name, times in zip(("hover", "diagnostics"), zip(*timings, strict=True), strict=True):
        print(f"  {name} after an edit: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--arch", default="sm_90", metavar="CHIP")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        listings = [
            path for library in ("nvjpeg", "curand") for path in _time_check(library, options.arch, Path(folder))
        ]
        asyncio.run(_time_server(_long_listing(listings)))


if __name__ == "__main__":
    main()
