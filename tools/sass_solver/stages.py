"""The steps from a chip's name to its forms. Each one's result is kept until its code or its input changes."""

import gc
import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from sass_lsp.isa.sass.encoding.form import FORM_MASK, OPCODE, REUSE
from tools import compiled_words, libraries, sass_corpus, vendor
from tools.sass_solver.finish import finish
from tools.sass_solver.inherit import inherited
from tools.sass_solver.probe import Disassembler, run_together
from tools.sass_solver.search import Examples, Findings, search
from tools.sass_solver.sweep import operation, sweep

# The chip whose forms each chip starts from. The choice only saves time: every opcode is compared before it is kept.
PARENTS = {
    "sm_89": None,
    "sm_100a": None,
    "sm_86": "sm_89",
    "sm_120a": "sm_100a",
    "sm_80": "sm_86",
    "sm_90a": "sm_89",
    "sm_75": "sm_80",
    "sm_103a": "sm_100a",
    "sm_72": "sm_75",
    "sm_107a": "sm_103a",
    "sm_70": "sm_72",
    "sm_110a": "sm_100a",
    "sm_121a": "sm_120a",
    "sm_101a": "sm_110a",
    "sm_87": "sm_86",
    "sm_88": "sm_86",
}
SEED_LIBRARIES = [library for library in libraries.LIBRARIES if library not in libraries.HELD_OUT]

_SEARCH_MODULES = ("aliases", "fields", "forms", "groups", "inherit", "probe", "scatter", "search", "subject", "sweep")
_FINISH_MODULES = ("charter", "finish", "limits", "slots")

T = TypeVar("T")


def compiled(chip: str) -> list[int]:
    words = [word for library in SEED_LIBRARIES for word in compiled_words.of_library(library, chip)]
    words += compiled_words.of_cubins([*sass_corpus.nvcc_cubins(chip), *sass_corpus.triton_cubins(chip)])
    return sorted({word & FORM_MASK for word in words})


def kept(stage: str, chip: str, modules: Iterable[str], work: Callable[[], T]) -> T:
    digest = hashlib.sha256(repr((PARENTS, libraries.LIBRARIES, vendor.nvdisasm_version(chip))).encode())
    for module in modules:
        digest.update(Path(__file__).with_name(f"{module}.py").read_bytes())
    path = vendor.CACHE / "stages" / f"{chip}-{stage}-{digest.hexdigest()[:16]}"
    if not path.exists():
        gc.disable()  # it would scan millions of remembered answers again and again
        vendor.keep(path, pickle.dumps(work()))
        gc.enable()
    result: T = pickle.loads(path.read_bytes())
    return result


def opcodes_of(chip: str) -> list[int]:
    parent = PARENTS[chip]
    return kept("opcodes", chip, ["sweep"], lambda: sweep(chip, opcodes_of(parent) if parent else ()))


def forms_of(chip: str) -> Findings:
    def work() -> Findings:
        disassembler, parent = Disassembler(chip), PARENTS[chip]
        theirs = forms_of(parent).forms if parent else {}
        same = inherited(theirs, Disassembler(parent), disassembler) if parent else {}
        hints = [example for form, example in theirs.items() if form not in same]
        hints += sorted({word & ~REUSE.mask for word in compiled(chip)})
        return find_forms(disassembler, opcodes_of(chip), same, hints)

    return kept("forms", chip, _SEARCH_MODULES, work)


def finished_forms_of(chip: str) -> Examples:
    def work() -> Examples:
        parent = PARENTS[chip]
        return finish(Disassembler(chip), forms_of(chip), finished_forms_of(parent) if parent else {})

    return kept("finished", chip, (*_SEARCH_MODULES, *_FINISH_MODULES), work)


def solve(chip: str) -> str:
    """For a process of its own, which leaves the result in the cache."""
    finished_forms_of(chip)
    return chip


def find_forms(disassembler: Disassembler, opcodes: Sequence[int], same: Examples, hints: Sequence[int]) -> Findings:
    relatives, forms, words = defaultdict(list), defaultdict[int, Examples](dict), defaultdict(list)
    for opcode in sorted({*opcodes, *map(OPCODE.read, [*hints, *same.values()])}):
        relatives[operation(opcode)].append(opcode)
    for form, example in same.items():
        forms[operation(OPCODE.read(example))][form] = example
    for word in hints:
        words[operation(OPCODE.read(word))].append(word)
    found = run_together((search(relatives[each], forms[each], words[each]) for each in relatives), disassembler.texts)
    return Findings(
        {form: example for findings in found for form, example in findings.forms.items()},
        sorted(line for findings in found for line in findings.unsolved),
    )
