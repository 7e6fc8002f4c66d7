"""The fixes on offer at a place, and applying the certain ones."""

from collections.abc import Iterable

from sass_lsp.core.findings import Edit, Finding, Fix, Point
from sass_lsp.workspace.document import Document

# A line can need a fix for each of its barriers and its stall, and a count one for each step down; each takes a pass.
_MOST_PASSES = 80


def fixes_between(findings: Iterable[Finding], first_line: int, last_line: int) -> list[tuple[Finding, Fix]]:
    return [
        (finding, finding.fix) for finding in findings if finding.fix and first_line <= finding.span.line <= last_line
    ]


def apply(document: Document, edits: Iterable[Edit]) -> None:
    for (line, start, end), text in sorted(edits, reverse=True):
        document.edit(Point(line, start), Point(line, end), text)


def apply_certain(document: Document) -> int:
    """Returns how many fixes it applied. Of two that touch one line, the second waits for the next pass."""
    applied = 0
    for _ in range(_MOST_PASSES):
        touched: set[int] = set()
        edits: list[Edit] = []
        for fix in (finding.fix for finding in document.findings()):
            if fix and fix.certain and touched.isdisjoint(lines := {edit.span.line for edit in fix.edits}):
                touched |= lines
                edits += fix.edits
                applied += 1
        if not edits:
            break
        apply(document, edits)
    return applied
