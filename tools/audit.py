"""Measures the product on NVIDIA's libraries, against nvdisasm: python -m tools.audit"""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tqdm import tqdm
from tree_sitter import Node, Parser

from sass_lsp.core.findings import Severity
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.chips import CHIPS, Chip
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import names_of
from sass_lsp.sass.syntax import LANGUAGE
from sass_lsp.sass.table import TABLE_NAMES
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tools import chart, vendor
from tools.chart import Marks

_TARGET = 0.999
_EXAMPLES = 4
_SECTION = re.compile(r"\s*\.section\s+([^,]+),")
_MEASURES = ("lines parsed", "forms known", "words exact", "texts exact", "slots exact")


@dataclass
class Tally:
    right: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)
    apart: Counter[str] = field(default_factory=Counter)  # instructions on whose slots the chart has no say
    findings: Counter[tuple[Severity, str]] = field(default_factory=Counter)
    misses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by measure and instruction name
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    def count(self, measure: str, right: bool, name: str, example: str) -> None:
        self.total[measure] += 1
        if right:
            self.right[measure] += 1
        else:
            self.miss(measure, name, example)

    def miss(self, measure: str, name: str, example: str) -> None:
        self.misses[measure, name] += 1
        self.examples.setdefault((measure, name), example)

    def add(self, other: "Tally") -> None:
        self.right += other.right
        self.total += other.total
        self.apart += other.apart
        self.findings += other.findings
        self.misses += other.misses
        self.examples = other.examples | self.examples

    @property
    def errors(self) -> int:
        return sum(count for (severity, _), count in self.findings.items() if severity is Severity.ERROR)

    def meets_target(self) -> bool:
        shares = {measure: self.right[measure] / max(1, self.total[measure]) for measure in _MEASURES}
        return shares["lines parsed"] == 1 and min(shares.values()) >= _TARGET and not self.errors


def audit_cubin(path: Path, chip: str) -> Tally:
    tally = Tally()
    data = path.read_bytes()
    listing = vendor.nvdisasm(["--print-instruction-encoding"], data)
    if listing.status:
        raise RuntimeError(f"{path}: {listing.stderr}")
    documents = [
        _audit_listing(tally, text, path) for text in (listing.stdout, vendor.run("cuobjdump", "-sass", path).stdout)
    ]
    marks = {
        (section, address): shown
        for section, address, shown in chart.parse(vendor.nvdisasm(chart.OPTIONS, data).stdout)
    }
    for region in documents[0].source.regions():
        section = _SECTION.match(region.lines[0])
        if section and section[1].startswith(".text."):
            kernel = Kernel(region.lines, region.start, Chip.named(chip), whole=True)
            for index, line in enumerate(kernel.instructions):
                _audit_instruction(tally, kernel, index, marks.get((section[1], line.address or 0)))
    return tally


def _audit_listing(tally: Tally, text: str, path: Path) -> Document:
    """Parses the listing whole, as an editor's highlighter does, and checks it as `sass-lsp check` does."""
    document = Document(text, DEFAULT_LANGUAGE)
    damaged = set(_damaged_lines(Parser(LANGUAGE).parse(text.encode()).root_node))
    tally.total["lines parsed"] += text.count("\n")
    tally.right["lines parsed"] += text.count("\n") - len(damaged)
    for number in damaged:
        tally.miss("lines parsed", path.name, document.lines[number])
    for finding in document.findings():
        tally.findings[finding.severity, finding.code] += 1
        source = " ".join(document.lines[finding.span.line].split())
        tally.miss(
            finding.code, finding.severity.label, f"{path.name}:{finding.span.line + 1}: {finding.message} {source}"
        )
    return document


def _damaged_lines(node: Node) -> Iterator[int]:
    if node.is_error or node.is_missing:
        yield from range(node.start_point.row, node.end_point.row + 1)
    elif node.has_error:
        for child in node.children:
            yield from _damaged_lines(child)


def _audit_instruction(tally: Tally, kernel: Kernel, index: int, marks: Marks | None) -> None:
    line = kernel.instructions[index]
    statement, encoding = line.statement, line.meaning.encoding
    name, text = (statement.name, statement.plain_text()) if statement else ("unparsed", f"line {line.number + 1}")
    tally.count("forms known", bool(encoding and encoding.form and not encoding.faults), name, text)

    # From the text and the control code alone: the rest of the dumped word is the answer, not an input.
    word, dumped = kernel.encode(index), line.dumped or 0
    right = word == dumped
    tally.count("words exact", right, name, "" if right else f"{text}: {word and hex(word ^ dumped)} in {dumped:#x}")

    decoded = kernel.table.decode(dumped, kernel.address(index)) if kernel.table else None
    printed = "".join(_with_addresses(kernel, line, text).split())
    tally.count("texts exact", bool(decoded and "".join(decoded.text.split()) == printed), name, text)

    if reason := _why_apart(line, marks):
        tally.apart[reason] += 1
    elif marks:
        theirs = [{kinds.register_name(*register) for register in side} for side in marks]
        ours = [set(names_of(uses)) for uses in (line.meaning.reads, line.meaning.writes)]
        right = line.meaning.has_slots and ours == theirs
        tally.count("slots exact", right, name, "" if right else f"{text}: reads, writes {ours}, not {theirs}")


def _with_addresses(kernel: Kernel, line: Line, text: str) -> str:
    for atom in line.statement.atoms() if line.statement else ():
        if atom.kind == kinds.REFERENCE and (target := kernel.target(atom)) is not None:
            text = text.replace(atom.text, hex(target * 16))
    return text


def _why_apart(line: Line, marks: Marks | None) -> str:
    if marks is None:
        return "padding that the chart leaves out"
    if line.statement and line.statement.mnemonic.text == "CALL":
        return "calls, where the chart adds the calling convention"
    if line.statement and any(operand.text in ("PR", "UPR") for operand in line.statement.operands):
        return "PR operands, whose predicates the chart omits"
    return ""


def _print(title: str, tally: Tally, examples: int) -> None:
    print(title)
    for measure in _MEASURES:
        right, total = tally.right[measure], tally.total[measure]
        print(f"  {measure:<13} {right:>11,} of {total:>11,}  {100_000 * right // max(1, total) / 1000:7.3f}%")
    for reason, count in sorted(tally.apart.items()):
        print(f"  slots apart   {count:>11,} {reason}")
    others = "".join(f", {n} {severity.label}[{code}]" for (severity, code), n in sorted(tally.findings.items()))
    print(f"  findings      {tally.errors:>11,} errors{others}")
    for (measure, name), count in tally.misses.most_common(examples):
        print(f"    {count} x {measure}, {name}: {tally.examples[measure, name]}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.audit", description=__doc__)
    parser.add_argument(
        "--arch", nargs="+", choices=CHIPS, metavar="CHIP", default=sorted({c.rstrip("af") for c in TABLE_NAMES})
    )
    parser.add_argument("--library", nargs="*", choices=vendor.LIBRARIES, default=["curand", "nvjpeg"])
    parser.add_argument(
        "--cubin", nargs="+", type=Path, default=[], help="cubins of your own, audited as one more library"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="audit only every Nth cubin of a library")
    parser.add_argument("--examples", type=int, default=_EXAMPLES, help="how many kinds of miss to show")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    passed = True
    for chip in options.arch:
        sets = {name: vendor.cubins(name, chip)[:: options.every] for name in options.library}
        for name, paths in (sets | ({"own cubins": options.cubin} if options.cubin else {})).items():
            tally = Tally()
            with ProcessPoolExecutor(options.jobs) as pool:
                results = pool.map(partial(audit_cubin, chip=chip), paths)
                for result in tqdm(results, f"{chip} {name}", len(paths), disable=None, leave=False):
                    tally.add(result)
            _print(f"{chip} {vendor.LIBRARIES.get(name, name)}, {len(paths)} cubins", tally, options.examples)
            passed &= tally.meets_target()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
