"""Asks llvm-mc about each finding on the amdgcn check lines of LLVM's tests, and about changes that are made to them.

llvm-mc gets a line that the check line matches. A check line is changed only if it takes that one as it stands.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.coverage import Verdict
from sass_lsp.base.findings import Severity
from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP
from sass_lsp.isa.amdgcn.filecheck.context import OLD_NAMES
from sass_lsp.isa.amdgcn.filecheck.frontend import AmdgcnCheckLines
from sass_lsp.isa.amdgcn.filecheck.quotation import is_instruction
from sass_lsp.isa.filecheck import check_on, patterns_in, without_patterns
from sass_lsp.isa.run_lines import RunLines
from sass_lsp.workspace import skipped_code
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language
from tools import llvm
from tools.audit.tally import Tally

CONFIRMED = "lines with an error that llvm-mc refuses"
QUIET = "changed lines that llvm-mc takes, with no error"

_CHANGED_A_FILE = 12
_DEFINITION = re.compile(r"\[\[(\$?\w+):(.*)\]\]")
# From a regex to a text that it matches, for the usual ones. Any other gives a line that llvm-mc refuses.
_EXAMPLES = (
    (r"[$^]|\([^()]*\)\?", ""),
    (r"\[0-9\][+*]?", "4"),
    (r"(?<!\\)\[(\w)\w*\]", r"\1"),
    (r"^\(?(\w*)\|[\w|]*\)?$", r"\1"),
    (r"\\(.)", r"\1"),
)
_OPERAND = re.compile(r"(?<=\s)(?:[vs]\d+|[vs]\[\d+:\d+\]|\d+|0x\w+|vcc(?:_lo)?|off)(?=,|\s|$)")
_OTHER_OPERANDS = ("v7", "s7", "a7", "v256", "s106", "v[6:7]", "v[7:8]", "s[6:7]", "s[7:8]", "0x12345", "vcc", "m0")
_OF_SOME_CHIPS = (
    *("v_add_nc_u32_e32 v0, v1, v2", "v_addc_co_u32_e32 v0, vcc, v1, v2, vcc", "v_mac_f32_e32 v0, v1, v2"),
    *("s_wait_loadcnt 0x0", "s_clause 0x1", "s_load_b32 s0, s[2:3], 0x0", "s_mul_hi_u32 s0, s1, s2"),
    *("global_load_dword v0, v[2:3], off", "v_accvgpr_read_b32 v0, a1", "v_pk_add_f32 v[0:1], v[2:3], v[4:5]"),
)

_Machine = tuple[str, str]  # llvm-mc's -mcpu and -mattr


class _Line(NamedTuple):
    number: int
    head: str  # up to the end of its prefix
    code: str
    variables: dict[str, str]
    machines: frozenset[_Machine]

    @property
    def has_patterns(self) -> bool:
        return without_patterns(self.code) != self.code

    @property
    def example(self) -> str:
        code = self.code
        for pattern in reversed(list(patterns_in(code))):
            inner = pattern.text[2:-2]
            text = inner if pattern.text[0] == "{" else self.variables.get(inner) or inner.partition(":")[2]
            for regex, example in _EXAMPLES:
                text = re.sub(regex, example, text)
            code = code[: pattern.start] + text + code[pattern.end :]
        return code.partition(";")[0].strip()


def tests_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".ll", ".mir"))


def _verdict(lines: Sequence[str], path: Path) -> Verdict:
    text = "\n".join(lines)
    return Document(text, choose_language(text, path=path)).verdict()


def _check_lines(lines: Sequence[str]) -> Iterator[_Line]:
    """Those of a known chip."""
    targets = dict(AmdgcnCheckLines(lines, None).context().targets)
    known = {prefix for prefix, each in targets.items() if any(target.is_known for target in each)}
    runs = [run for run in RunLines(lines).runs if OLD_NAMES.get(run.chip, run.chip) in FAMILY_OF_CHIP]
    machines = {
        prefix: frozenset((run.chip, ",".join(run.features)) for run in runs if prefix in run.prefixes)
        for prefix in known
    }
    variables: dict[str, str] = {}
    for number, text in enumerate(lines):
        if check := check_on(text, known):
            definitions = (_DEFINITION.fullmatch(pattern.text) for pattern in patterns_in(text))
            if defined := {each[1]: each[2] for each in definitions if each}:
                variables = variables | defined
            if check.expects_a_line:
                head, code = text[: check.start], text[check.start :]
                yield _Line(number, head, code, variables, machines[check.prefix])


def _errors(lines: Sequence[_Line]) -> list[str]:
    """For each line, llvm-mc's on any of its chips. It is empty if all take it."""
    errors, by_machine = [""] * len(lines), defaultdict(list)
    for index, line in enumerate(lines):
        for machine in line.machines:
            by_machine[machine].append(index)
    for machine, indices in sorted(by_machine.items()):
        answers = llvm.assemble(*machine, [lines[index].example for index in indices])
        for index, answer in zip(indices, answers, strict=True):
            errors[index] = errors[index] or answer.error
    return errors


def _mistyped_mnemonic(code: str, source: random.Random) -> str:
    start = len(code) - len(code.lstrip())
    letters = re.match(r"\w*", code[start:])
    place = start + source.randrange(len(letters[0])) if letters and letters[0] else None
    return code if place is None else f"{code[:place]}z{code[place + 1 :]}"


def _other_operand(code: str, source: random.Random) -> str:
    operands = list(_OPERAND.finditer(without_patterns(code, "_").partition(";")[0]))
    operand = source.choice(operands) if operands else None
    return code[: operand.start()] + source.choice(_OTHER_OPERANDS) + code[operand.end() :] if operand else code


_CHANGES: dict[str, Callable[[str, random.Random], str]] = {
    "a mistyped mnemonic": _mistyped_mnemonic,
    "an illegal operand": _other_operand,
    "another chip's instruction": lambda _, source: f" {source.choice(_OF_SOME_CHIPS)}",
}


def _numbers_with_errors(verdict: Verdict) -> set[int]:
    """A warning is about a line that assembles."""
    return {finding.span.line for finding in verdict.findings if finding.severity is Severity.ERROR}


def confirm(path: Path) -> Tally:
    lines, tally = path.read_text().split("\n"), Tally()
    verdict = _verdict(lines, path)
    tally.instructions, tally.apart["instructions reported as skipped"] = verdict.coverage[1:]
    numbers = _numbers_with_errors(verdict)
    faulty = [line for line in _check_lines(lines) if line.number in numbers] if numbers else []
    for line, error in zip(faulty, _errors(faulty), strict=True):
        tally.count(CONFIRMED, bool(error), path.name, lines[line.number].strip())
    for number in numbers.difference(line.number for line in faulty):
        tally.count(CONFIRMED, False, path.name, f"no check line of a known chip: {lines[number].strip()}")
    for finding in verdict.findings:
        if finding.code != skipped_code.check.code:
            tally.count_finding(finding, lines, path.name)
    return tally


def plant(path: Path, seed: str) -> Tally:
    lines, tally, source = path.read_text().split("\n"), Tally(), random.Random(seed + path.name)
    all_lines = list(_check_lines(lines))
    drawn = source.sample(all_lines, min(len(all_lines), 2 * _CHANGED_A_FILE))
    drawn = [line for line in drawn if is_instruction(line.example)]
    legal = [line for line, error in zip(drawn, _errors(drawn), strict=True) if not error][:_CHANGED_A_FILE]
    kinds = [source.choice(list(_CHANGES)) for _ in legal]
    changed = {
        line.number: (kind, line._replace(code=code))
        for kind, line in zip(kinds, legal, strict=True)
        if (code := _CHANGES[kind](line.code, source)) != line.code
    }
    for number, (_, line) in changed.items():
        lines[number] = line.head + line.code
    found = _numbers_with_errors(_verdict(lines, path)) if changed else set()
    for (kind, line), error in zip(changed.values(), _errors([line for _, line in changed.values()]), strict=True):
        measure = f"{kind}: found in a line {'with' if line.has_patterns else 'without'} patterns" if error else QUIET
        example = f"{lines[line.number].strip()} ({error or 'taken'})"
        tally.count(measure, (line.number in found) == bool(error), path.name, example)
    return tally


def meets_target(tally: Tally) -> bool:
    """No finding is false."""
    return all(tally.right[measure] == tally.total[measure] for measure in (CONFIRMED, QUIET))
