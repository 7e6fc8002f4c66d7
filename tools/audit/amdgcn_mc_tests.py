"""Compares our verdict and word with llvm-mc's on every instruction in LLVM's llvm/test/MC/AMDGPU.

A file's lines are tried on each chip that its RUN lines name, or on the one whose table that chip shares.
What llvm-mc answers is the truth, not the CHECK lines.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP
from sass_lsp.isa.amdgcn.encoding import printer
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings, evaluate
from sass_lsp.isa.amdgcn.syntax.parser import parse_line
from tools import llvm
from tools.amdgcn_tables.samples import modes
from tools.audit.tally import Tally
from tools.vendor import CACHE

_OLD_NAMES = {"fiji": "gfx803", "tonga": "gfx802", "iceland": "gfx802"}
_RUN_CHIP = re.compile(r"RUN:.*-mcpu=([\w-]+)")
_COMMENT = re.compile(r"//.*|;.*")
_INSTRUCTION = re.compile(
    r"(?i)(?:[sv]|l?ds|flat|global|scratch|t?buffer|image|tensor|cluster)_\w+(?:\s|$)|exp(?:ort)?\s"
)
_ASSIGNMENT = re.compile(r"\.set\s+([\w.]+)\s*,(.*)|([\w.]+)\s*=(.*)")
_BLOCK = re.compile(r"^\s*\.(macro|rept|irpc?)\b.*?^\s*\.end[mr]|/\*.*?\*/", re.MULTILINE | re.DOTALL)
_SHIPPED_ANYWAY = {("invalid op_sel operand", f"v_pk_{name}_f32") for name in ("add", "mul", "fma")}
_FOLLOWING = bytes(range(1, printer.LONGEST_INSTRUCTION))
_MEASURES = ("valid, accepted", "valid, same word", "valid, read back", "invalid, refused")


@cache
def _files_by_chip(folder: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.s")):
        chips = (_OLD_NAMES.get(name, name) for name in _RUN_CHIP.findall(path.read_text("latin-1")))
        for chip in {load_table(name).name for name in chips if name in FAMILY_OF_CHIP}:
            found.setdefault(chip, []).append(path)
    return found


def chips_in(folder: Path, chip: str) -> list[str]:
    """Of a family, also its members that differ from it."""
    names = _files_by_chip(folder)
    return sorted(name for name in names if load_table(chip).name in (name, FAMILY_OF_CHIP[name]))


def statements_in(path: Path) -> Iterator[str]:
    """The instructions, and the assignments that they may need."""
    for line in _COMMENT.sub("", _BLOCK.sub("", path.read_text("latin-1"))).splitlines():
        if assignment := _ASSIGNMENT.fullmatch(line.strip()):
            if ".amdgcn." not in line:  # these tests spoil the assembler's own symbols
                yield "=".join(filter(None, assignment.groups()))
        elif _INSTRUCTION.match(line.strip()):
            yield line.strip()


def _answers(chip: str, statements: list[str]) -> list[llvm.Assembled]:
    """For each statement, llvm-mc's answer in the first mode that takes it, or else its last refusal."""
    digest = hashlib.sha256("\n".join((llvm.VERSION, chip, *statements)).encode()).hexdigest()[:24]
    path = CACHE / "mc-tests" / f"{digest}.json"
    if not path.exists():
        answers = [llvm.Assembled(error="not asked")] * len(statements)
        for _, features in modes(chip):
            left = [index for index, answer in enumerate(answers) if answer.error]
            for index, answer in zip(left, llvm.assemble(chip, features, [statements[n] for n in left]), strict=True):
                answers[index] = answer
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(answers))
    return [llvm.Assembled(*each) for each in json.loads(path.read_text())]


def cases(folder: Path, chip: str) -> Iterator[tuple[str, Bindings, llvm.Assembled]]:
    """Each distinct line, with its symbols and llvm-mc's answer."""
    plain: dict[str, None] = {}
    batches = []
    for path in _files_by_chip(folder).get(chip, []):
        statements = list(statements_in(path))
        if any(map(_ASSIGNMENT.fullmatch, statements)):
            batches.append(statements)
        else:
            plain |= dict.fromkeys(statements)
    for statements in filter(None, (list(plain), *batches)):
        symbols: dict[str, int | None] = {}
        for line, answer in zip(statements, _answers(chip, statements), strict=True):
            if not _ASSIGNMENT.fullmatch(line):
                yield line, tuple(each for each in symbols.items() if each[0] in line), answer
            elif (parsed := parse_line(line)).head and parsed.value:
                symbols[parsed.head.text] = evaluate(parsed.value, symbols)


def count(tally: Tally, chip: str, line: str, bindings: Bindings, theirs: llvm.Assembled) -> None:
    decoded = decode(line, bindings, load_table(chip), 0)
    encoding, is_accepted = decoded.encoding, decoded.form is not None
    if theirs.error == llvm.NO_ANSWER:
        tally.apart["lines that llvm-mc crashes on, or takes for part of another"] += 1
    elif theirs.error and (decoded.unresolved or (is_accepted and encoding and encoding.unknown)):
        # In a real file, another file or --defsym may give it one.
        tally.apart["invalid lines with a symbol that has no value, which is not illegal here"] += 1
    elif is_accepted and (theirs.error, line.split()[0]) in _SHIPPED_ANYWAY:
        tally.apart["packed operations with a scalar source, which llvm-mc refuses and AMD's kernels have"] += 1
    elif theirs.error:
        tally.count("invalid, refused", not is_accepted, theirs.error, line)
    else:
        reason = decoded.faults[0].message if decoded.faults else "syntax"
        tally.count("valid, accepted", is_accepted, re.sub(r"\S*[\d_]\S*", "_", reason), f"{line}: {reason}")
        if is_accepted and encoding:
            is_exact = (encoding.word & ~encoding.unknown, encoding.size) == (
                theirs.word & ~encoding.unknown,
                theirs.size,
            )
            example = f"{line}: {theirs.word:#x} | {encoding.word:#x}"
            tally.count("valid, same word", is_exact, encoding.matches[0].form.format, example)
            if not encoding.unknown:
                _count_reading(tally, chip, theirs)


def _count_reading(tally: Tally, chip: str, theirs: llvm.Assembled) -> None:
    """Our text for llvm-mc's bytes must be its text, or another with that word. More code follows them."""
    table, data = load_table(chip), theirs.word.to_bytes(theirs.size, "little")
    text, size = printer.decode_first(table, data + _FOLLOWING) or ("", 0)
    is_same = text == theirs.text
    if text and not is_same:
        again = decode(text, (), table, 0)
        is_same = bool(again.encoding and (again.encoding.word, again.size) == (theirs.word, size))
    tally.count("valid, read back", is_same and size == theirs.size, theirs.text.split()[0], f"{theirs.text} | {text}")


def compare(folder: Path, chip: str) -> Tally:
    tally = Tally()
    for case in cases(folder, chip):
        count(tally, chip, *case)
    return tally


def agrees(tally: Tally) -> bool:
    return all(tally.right[measure] == tally.total[measure] for measure in _MEASURES)
