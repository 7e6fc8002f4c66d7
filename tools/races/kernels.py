"""Opens the kernels of a file, and measures on each."""

import random
import time
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from sass_lsp.analysis.races import races, semantics_of
from sass_lsp.formats.binary import HEAD_SIZE, Binary, Selection, is_binary, mapped
from sass_lsp.ir.effects import Access
from sass_lsp.isa import race_reports
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.amdgcn.rules import missing_wait
from sass_lsp.isa.frontend import Language
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.listings import language_for, listing_of
from tools.audit.tally import Tally
from tools.races.mutations import mutations


class Options(NamedTuple):
    chip: str | None
    every: int  # kernel
    plants: bool
    keep: Path | None  # a folder for the listings of findings and misses


class Kernel(NamedTuple):
    name: str
    language: Language
    lines: Sequence[str]

    def function(self) -> Any:
        frontend = Document("\n".join(self.lines), self.language).frontend
        return max(filter(None, map(frontend.function, frontend.regions())), key=len, default=None)


def kernels_in(path: Path, options: Options) -> Iterator[Kernel]:
    if not is_binary(bytes(mapped(path)[:HEAD_SIZE])):
        yield Kernel(path.stem, Amdgcn(), path.read_text().splitlines())
        return
    binary = Binary(mapped(path), Selection(options.chip))
    functions = (function for piece in binary.pieces for _, function in binary.functions(piece))
    for function in islice(functions, 0, None, options.every):
        if (function.launch.shared_bytes is not None) and (language := language_for(function)):
            yield Kernel(function.name, language, listing_of(function, language))


def _found(function: Any) -> dict[tuple[int, ...], Any]:
    """By the lines of their accesses."""
    own = (race for kernel in function.analysis(races) for race in kernel.races)
    return {
        tuple(function.lines[each.instruction] for each in (race.later, race.earlier) if each): race for race in own
    }


def _missing_waits(function: Any) -> set[int]:
    """A wait before a barrier may be for a register too."""
    is_amdgcn = isinstance(function, AmdgcnFunction)
    return {finding.span.line for finding in missing_wait.check.findings(function)} if is_amdgcn else set()


def measure(options: Options, path: Path) -> tuple[Tally, list[dict[str, Any]]]:
    tally, rows = Tally(), []
    for kernel in kernels_in(path, options):
        function, started = kernel.function(), time.process_time()
        if not function or not function.analysis(races):
            continue
        tally.apart["ms of analysis"] += round(1000 * (time.process_time() - started))
        tally.instructions += len(function)
        found, events = _found(function), function.analysis(semantics_of).events
        accesses = [
            n for n, own in events.items() if any(isinstance(each, Access) and each.is_compared for each in own)
        ]
        tally.total["addresses known"] += sum(map(function.cfg.can_run, accesses))
        tally.right["addresses known"] += sum(len(each.compared) for each in function.analysis(races))
        hangs = any(each.hangs for each in function.analysis(races))
        tally.count("kernels without a finding", not found and not hangs, "", "", is_miss=False)
        for lines, race in found.items():
            message = str(race_reports.report(function, race, "").message)
            listing = _kept(options, kernel, path, "")
            rows.append({"path": str(path), "kernel": kernel.name, "listing": listing, "line": lines[0] + 1})
            rows[-1] |= {"cause": race.cause.name, "is_error": race.is_certain, "message": message}
        if options.plants:
            _plant(options, kernel, path, function, tally)
    return tally, rows


def _plant(options: Options, kernel: Kernel, path: Path, function: Any, tally: Tally) -> None:
    source, before = random.Random(kernel.name), _found(function).keys()
    numbers = [line for index, line in enumerate(function.lines) if function.cfg.can_run(index)]
    for kind, own in groupby(sorted(mutations(kernel.lines, numbers)), key=lambda each: each[0]):
        _, number, text = source.choice(list(own))
        mutant = kernel._replace(lines=[*kernel.lines[:number], text, *kernel.lines[number + 1 :]])
        changed = mutant.function()
        is_found = bool(_found(changed).keys() - before or _missing_waits(changed) - function.analysis(_missing_waits))
        example = "" if is_found else _kept(options, mutant, path, f".{number + 1}")
        tally.count(kind, is_found, kernel.name[:60], f"line {number + 1} {example}")


def _kept(options: Options, kernel: Kernel, path: Path, mark: str) -> str:
    if options.keep is None:
        return ""
    digest = random.Random(f"{path} {kernel.name}").getrandbits(24)
    listing = options.keep / f"{digest:06x}{mark}{'.s' if isinstance(kernel.language, Amdgcn) else '.sass'}"
    listing.write_text("\n".join(kernel.lines))
    return str(listing)
