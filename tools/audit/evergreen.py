"""Audits Evergreen on listings, against llc's encodings and its machine IR."""

import re
from collections.abc import Iterator
from pathlib import Path

from sass_lsp.base.findings import Severity
from sass_lsp.isa.evergreen import check
from sass_lsp.isa.evergreen.chips import FAMILY_OF_CHIP
from sass_lsp.isa.evergreen.clauses import forwarding
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding import literals
from sass_lsp.isa.evergreen.encoding.codec import disassemble
from sass_lsp.isa.evergreen.encoding.fields import Kind
from sass_lsp.isa.evergreen.syntax.parser import LANGUAGE
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import language_of_chip
from tools.audit.planting import planted_faults
from tools.audit.tally import Tally

# llc does overrun Cayman's clauses, and does write a register twice in a group. Reporting those is right.
_FAULTS_OF_LLC = {"clause-too-long", "double-write"}
_UNSIGNED = re.compile(r"(?<![-\d])\d{10}(?=\()")
_MACHINE_REGISTER = re.compile(r"\$(\w+)")


def meets_target(tally: Tally) -> bool:
    return all(tally.share(measure) == 1 for measure in tally.total) and not tally.findings


def audit_listing(path: Path, chip: str) -> Tally:
    tally, text, language = Tally(), path.read_text(), language_of_chip(chip)
    tally.count_parse(LANGUAGE, text, path.name)
    document = Document(text, language, chip)
    regions = document.frontend.regions()
    shaders = [check.Readings(region, FAMILY_OF_CHIP[chip]).likeliest[0] for region in regions]
    for shader in shaders:
        for line in shader.lines:
            _audit_line(tally, shader, line)
    if (packets := path.with_suffix(".packets")).exists():
        _audit_forwarding(tally, shaders, packets.read_text())
    _audit_findings(tally, document, path.name)
    # As most people have it: with no encodings, and no chip named.
    _audit_findings(tally, Document(re.sub(" *; encoding:.*", "", text), language), path.name, counting=False)
    for code, found, example in planted_faults(regions, chip, path.name):
        tally.count("planted faults found", found, code, example)
        tally.planted[code] += 1
    return tally


def _audit_findings(tally: Tally, document: Document, name: str, counting: bool = True) -> None:
    for finding in document.findings():
        if finding.code in _FAULTS_OF_LLC:
            tally.apart[f"{finding.code}, a fault of llc"] += counting
        elif finding.severity <= Severity.WARNING:
            tally.count_finding(finding, document.lines, name)
        elif finding.severity is Severity.HINT:
            tally.apart[f"{finding.code}, as a hint"] += counting


def _audit_line(tally: Tally, shader: Shader, line: Instruction) -> None:
    encoding = line.decoded.encoding
    if encoding is None or not encoding.layout or line.dumped is None:
        return
    if any(fault.code in _FAULTS_OF_LLC for fault in encoding.faults):
        return
    text = " ".join(line.text.split())
    measure = "ALU words exact" if encoding.kind is Kind.ALU else "other words exact"
    # From the text alone, but for the fields that it does not show.
    word = encoding.word if encoding.kind is Kind.ALU else line.word
    tally.count(measure, word == line.dumped, encoding.name, f"{text}: {word and hex(word)}, not {line.dumped:#x}")
    tally.apart["words with fields that the text hides, compared without them"] += bool(encoding.hidden)
    decoded = disassemble(line.dumped, encoding.kind, shader.family)
    # A word does not tell with which sign llc printed a literal, nor which of its two names for LDS_WRITE.
    text = _UNSIGNED.sub(lambda digits: str(literals.signed(int(digits[0]))), text)
    tally.count(
        "texts exact", decoded == text.replace("LDS_WRXCHG ", "LDS_WRITE "), encoding.name, f"{text}: {decoded}"
    )


def _machine_instructions(packets: str) -> Iterator[tuple[str, list[str]]]:
    """The destination and the sources of each ALU instruction, from before PV and PS replaced any."""
    for row in packets.splitlines():
        if ("$pred_sel" in row or "GROUP_BARRIER" in row) and "BUNDLE" not in row:
            destination, _, rest = row.rpartition(" = ")
            sources = _MACHINE_REGISTER.findall(rest.partition("$pred_sel")[0])
            yield "".join(_MACHINE_REGISTER.findall(destination)[:1]), sources


def _audit_forwarding(tally: Tally, shaders: list[Shader], packets: str) -> None:
    groups = [group for shader in shaders for group in shader.groups]
    lines = [line for group in groups for line in group.members]
    machine = dict(zip(lines, _machine_instructions(packets), strict=True))
    for group in groups:
        for line, source in group.forwarded_reads:
            producer = forwarding.producer(group, source)
            producer = forwarding.holder(group.previous, producer) if producer and group.previous else None
            wanted = machine[line][1][line.encoding.sources.index(source)]
            right = producer is not None and machine[producer][0] == wanted
            tally.count("PV and PS traced", right, line.encoding.name, f"line {line.number + 1}: {wanted}")
