"""Audits SASS on whole listings of cubins, against nvdisasm."""

import re
from collections.abc import Sequence
from pathlib import Path

from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.function import SassFunction, Setting
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.lower import lower
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.parser import LANGUAGE
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tools import chart, vendor
from tools.audit.shapes import slots_miss, why_apart, word_miss
from tools.audit.tally import Tally
from tools.chart import Marks

_TARGET = 0.999
_HEX = re.compile(r"/\* 0x\w{16} \*/")
_SECTION = re.compile(r"\s*\.section\s+([^,]+),")


def meets_target(tally: Tally) -> bool:
    parsed = tally.right["lines parsed"] == tally.total["lines parsed"]
    return parsed and min(map(tally.share, tally.total), default=1) >= _TARGET and not tally.errors


def audit_cubin(path: Path, chip: str) -> Tally:
    tally = Tally()
    data = path.read_bytes()
    listing = vendor.nvdisasm(chip, ["--print-instruction-encoding"], data)
    if listing.status:
        raise RuntimeError(f"{path}: {listing.stderr}")
    texts = [listing.stdout]
    if chip not in vendor.VOLTA:  # our cuobjdump cannot print those
        texts.append(vendor.run("cuobjdump", "-sass", path).stdout)
    documents = [_audit_listing(tally, text, path) for text in texts]
    marks = {
        (section, address): shown
        for section, address, shown in chart.parse(vendor.nvdisasm(chip, chart.OPTIONS, data).stdout)
    }
    for region in documents[0].frontend.regions():
        section = _SECTION.match(region.lines[0])
        if section and section[1].startswith(".text."):
            function = lower(region.lines, region.start, Setting(Chip.named(chip), is_whole=True))
            bare = _without_hex(function, region.lines)
            for index, line in enumerate(function.instructions):
                _audit_instruction(tally, function, bare, index, marks.get((section[1], line.address or 0)))
    return tally


def _without_hex(function: SassFunction, texts: Sequence[str]) -> SassFunction:
    """With the text and the control code alone: the rest of the dumped word is the answer, not an input."""
    bare = lower([_HEX.sub("", text) for text in texts], 0, Setting(function.chip))
    for line, dumped in zip(bare.instructions, function.instructions, strict=True):
        line.control = dumped.control
    return bare


def _audit_listing(tally: Tally, text: str, path: Path) -> Document:
    document = Document(text, DEFAULT_LANGUAGE)
    tally.count_parse(LANGUAGE, text, path.name)
    for finding in document.findings():
        tally.count_finding(finding, document.lines, path.name)
    return document


def _audit_instruction(
    tally: Tally, function: SassFunction, bare: SassFunction, index: int, marks: Marks | None
) -> None:
    line = function.instructions[index]
    statement, encoding = line.statement, line.decoded.encoding
    name, text = (statement.name, statement.plain_text()) if statement else ("unparsed", f"line {line.number + 1}")
    tally.count("forms known", bool(encoding and encoding.form and not encoding.faults), name, text)

    dumped = line.dumped or 0
    miss = word_miss(function, index, bare.encode(index), dumped)
    tally.count("words exact", not miss, name, miss)

    disassembly = function.table.decode(dumped, function.address(index)) if function.table else None
    printed = "".join(_with_addresses(function, line, text).split())
    tally.count("texts exact", bool(disassembly and "".join(disassembly.text.split()) == printed), name, text)

    if reason := why_apart(line, marks):
        tally.apart[f"slots of {reason}"] += 1
    elif marks:
        miss = slots_miss(line, marks)
        tally.count("slots exact", not miss, name, miss)


def _with_addresses(function: SassFunction, line: Instruction, text: str) -> str:
    for atom in line.statement.atoms() if line.statement else ():
        if atom.kind == kinds.REFERENCE and (target := function.target(atom.value)) is not None:
            text = text.replace(atom.text, hex(target * 16))
    return text
