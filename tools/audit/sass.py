"""Audits SASS on cubins, against nvdisasm."""

import re
from pathlib import Path

from sass_lsp.sass import statement as kinds
from sass_lsp.sass.chips import Chip
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import names_of
from sass_lsp.sass.syntax import LANGUAGE
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tools import chart, vendor
from tools.audit.tally import Tally
from tools.chart import Marks

_TARGET = 0.999
_SECTION = re.compile(r"\s*\.section\s+([^,]+),")


def meets_target(tally: Tally) -> bool:
    return tally.share("lines parsed") == 1 and min(map(tally.share, tally.total)) >= _TARGET and not tally.errors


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
    document = Document(text, DEFAULT_LANGUAGE)
    tally.count_parse(LANGUAGE, text, path.name)
    for finding in document.findings():
        tally.count_finding(finding, document.lines, path.name)
    return document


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
        tally.apart[f"slots of {reason}"] += 1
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
