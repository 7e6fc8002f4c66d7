"""Writes the tables of all chips: python -m tools.sass_solver"""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Hashable
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from pathlib import Path

from tqdm import tqdm

import sass_lsp.isa.sass
from sass_lsp.isa.sass.chips import FAMILIES, family_of
from sass_lsp.isa.sass.encoding.form import OPCODE, Form
from sass_lsp.isa.sass.encoding.table_format import dump
from tools import libraries, vendor
from tools.sass_solver import stages
from tools.sass_solver.finish import identity
from tools.sass_solver.habits import adopt_habits, uses_of, with_reuse_slots_of


def _solve_all(jobs: int) -> None:
    """Each chip starts when its parent is done. The results are left in the cache."""
    with (
        ProcessPoolExecutor(jobs, max_tasks_per_child=1) as pool,
        tqdm(total=len(stages.PARENTS), unit="chip", disable=None) as progress,
    ):
        running = {pool.submit(stages.solve, chip) for chip, parent in stages.PARENTS.items() if parent is None}
        while running:
            done, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
            finished = [job.result() for job in done]
            running |= {
                pool.submit(stages.solve, chip) for chip, parent in stages.PARENTS.items() if parent in finished
            }
            progress.update(len(finished))
            progress.refresh()


def _with_habits(chips: list[str]) -> dict[str, list[tuple[Form, int]]]:
    """Where a chip's own code never uses a form, it learns from the chips that have the same form."""
    solved = {chip: stages.finished_forms_of(chip) for chip in chips}
    own = {chip: uses_of(list(solved[chip]), stages.compiled(chip)) for chip in chips}
    pooled: dict[Hashable, list[int]] = defaultdict(list)
    for chip in chips:
        for form, words in own[chip].items():
            pooled[identity(form, solved[chip][form])] += words
    tables = {}
    for chip, forms in solved.items():
        uses = {form: own[chip].get(form) or pooled[identity(form, example)] for form, example in forms.items()}
        settled = adopt_habits(list(forms), {form: words for form, words in uses.items() if words})
        if chip in vendor.VOLTA:
            settled = [with_reuse_slots_of(form, solved["sm_75"]) for form in settled]
        tables[family_of(chip)] = [(new, len(uses[old])) for old, new in zip(forms, settled, strict=True)]
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sass_solver", description="Derives every chip's table.")
    data = Path(sass_lsp.isa.sass.__file__).with_name("data")
    parser.add_argument("--output", type=Path, default=data, metavar="FOLDER", help="default: the package's data")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    chips = sorted(stages.PARENTS, key=lambda chip: FAMILIES.index(family_of(chip)))
    for chip in tqdm(chips, "seed libraries", disable=None, leave=False):
        stages.compiled(chip)
    _solve_all(options.jobs)
    about = {
        "nvdisasm": sorted({vendor.nvdisasm_version(chip) for chip in chips}),
        "seeds": [name for library in stages.SEED_LIBRARIES for name in libraries.LIBRARIES[library]],
    }
    tables = _with_habits(chips)
    for name, text in dump(about, tables)._asdict().items():
        (options.output / f"{name}.table").write_text(text, encoding="utf-8", newline="\n")
    for chip in chips:
        forms, unsolved = [form for form, _ in tables[family_of(chip)]], stages.forms_of(chip).unsolved
        for line in unsolved:
            print(f"{chip} unsolved: {line}", file=sys.stderr)
        opcodes, mnemonics = {OPCODE.read(form.word) for form in forms}, {form.mnemonic for form in forms}
        print(
            f"{chip}: {len(opcodes)} opcodes, {len(mnemonics)} mnemonics, {len(forms)} forms, {len(unsolved)} unsolved"
        )


if __name__ == "__main__":
    main()
