"""Tests are source text. `^^^ severity: code` marks a finding on the line above, and `$0` marks the cursor."""

import re
import textwrap
from pathlib import Path

from sass_lsp.base.locations import Point, Span
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "examples"

_MARK = re.compile(r"\s*(?://|;)\s*(\^+) (\w+): ([\w-]+)")


def open_document(source, arch="sm_90"):
    text = textwrap.dedent(source).removeprefix("\n")
    return Document(text, choose_language(text, arch), arch)


def check(source, arch="sm_90"):
    """Fails on any unmarked finding, so source without marks proves silence. Returns the findings."""
    document = open_document(source, arch)
    expected = []
    above = 0
    for number, line in enumerate(document.lines):
        if mark := _MARK.fullmatch(line):
            expected.append((Span(above, *mark.span(1)), mark[2], mark[3]))
        else:
            above = number
    findings = document.findings()
    assert sorted((finding.span, finding.severity.label, finding.code) for finding in findings) == sorted(expected)
    return findings


def finding_on(instruction, marked_text, code, arch="sm_90"):
    """The one finding on an instruction with a plain control code. It must underline `marked_text`."""
    document = open_document(f"[B------:R-:W-:-:S01] {instruction} ;", arch)
    (finding,) = document.findings()
    assert (finding.code, document.lines[0][finding.span.start : finding.span.end]) == (code, marked_text)
    return finding


def is_quiet(instruction, arch="sm_90"):
    return open_document(f"[B------:R-:W-:-:S01] {instruction} ;", arch).findings() == []


def at_cursor(source, arch="sm_90"):
    before, after = textwrap.dedent(source).removeprefix("\n").split("$0")
    document = Document(before + after, choose_language(before + after, arch), arch)
    return document, Point(before.count("\n"), len(before.rpartition("\n")[2]))
