"""Writes a chip's table: python -m tools.sass_solver sm_90a"""

import argparse
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

import sass_lsp.sass
from sass_lsp.sass.chips import CHIPS
from sass_lsp.sass.form import OPCODE, Form
from sass_lsp.sass.meaning import meaning_of
from sass_lsp.sass.table import Table
from sass_lsp.sass.table_format import dump
from tools import vendor
from tools.sass_solver.habits import adopt_habits, compiled_words
from tools.sass_solver.probe import Disassembler, plain, run_together
from tools.sass_solver.search import Findings, operation, search, sweep
from tools.sass_solver.slots import EPILOGUE, Charter, find_slots

# A fixed number, so that the batches, and with them the cache and the table, are the same on every machine.
_SHARDS = 4


def solve(chip: str, opcodes: Sequence[int], compiled: Sequence[int], workers: int) -> tuple[list[Form], list[str]]:
    """The forms of these opcodes in table order, and a line for each shape that the model does not fully fit."""
    shards = [[opcode for opcode in opcodes if operation(opcode) % _SHARDS == shard] for shard in range(_SHARDS)]
    with ProcessPoolExecutor(workers) as pool, tqdm(total=2 * len(shards), desc=chip, disable=None) as progress:
        searches = [
            pool.submit(search, Disassembler(chip), shard, [word for word in compiled if OPCODE.read(word) in shard])
            for shard in shards
        ]
        for _ in as_completed(searches):
            progress.update()
        found = [job.result() for job in searches]
        charter = Charter(chip, _epilogue([form for findings in found for form in findings.forms]))
        chartings = [pool.submit(_with_slots, charter, findings) for findings in found]
        for _ in as_completed(chartings):
            progress.update()
    forms = adopt_habits([form for job in chartings for form in job.result()], compiled)
    return forms, sorted(line for findings in found for line in findings.unsolved)


def _epilogue(forms: list[Form]) -> list[int]:
    """Assembled with the forms just found, so that no encoding has to be typed in."""
    table = Table(dump({}, adopt_habits(forms, ())))
    encodings = (meaning_of(text, table).encoding for text in EPILOGUE)
    return [plain(encoding.word) for encoding in encodings if encoding and encoding.form and not encoding.faults]


def _with_slots(charter: Charter, findings: Findings) -> list[Form]:
    slots = run_together((find_slots(form, example) for form, example in findings.forms.items()), charter.marks)
    return [replace(form, slots=found) for form, found in zip(findings.forms, slots, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sass_solver", description="Derives a chip's table.")
    parser.add_argument("chip", choices=CHIPS, metavar="CHIP")
    parser.add_argument("--output", type=Path, help="default: the package's data folder")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    chip = options.chip
    compiled = compiled_words(path for library in vendor.SEED_LIBRARIES for path in vendor.cubins(library, chip))
    with ProcessPoolExecutor(options.jobs) as pool:
        shards = (range(start, 1 << OPCODE.width, _SHARDS) for start in range(_SHARDS))
        swept = chain.from_iterable(pool.map(partial(sweep, Disassembler(chip)), shards))
        opcodes = sorted({*swept, *map(OPCODE.read, compiled)})
    forms, unsolved = solve(chip, opcodes, compiled, options.jobs)
    seeds = [vendor.LIBRARIES[library] for library in vendor.SEED_LIBRARIES]
    about = {"chip": chip, "nvdisasm": vendor.version("nvdisasm"), "seeds": seeds}
    output = options.output or Path(sass_lsp.sass.__file__).with_name("data") / f"{chip}.table"
    output.write_text(dump(about, forms), encoding="utf-8", newline="\n")
    for line in unsolved:
        print(f"unsolved: {line}", file=sys.stderr)
    mnemonics = {form.mnemonic for form in forms}
    print(f"{output}: {len(opcodes)} opcodes, {len(mnemonics)} mnemonics, {len(forms)} forms, {len(unsolved)} unsolved")


if __name__ == "__main__":
    main()
