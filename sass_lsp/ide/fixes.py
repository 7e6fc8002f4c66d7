"""The fixes on offer at a place, and applying the certain ones."""

from collections.abc import Iterable, Iterator

from sass_lsp.base import comments
from sass_lsp.base.findings import Edit, Finding, Fix
from sass_lsp.base.locations import Point, Span
from sass_lsp.workspace.checking import FAILURES
from sass_lsp.workspace.document import Document

# A line can need a fix for each of its barriers and its stall, and a count one for each step down; each takes a pass.
_MOST_PASSES = 80
_MOST_SILENCED = 20  # a selection may hold thousands of findings


def offers(document: Document, findings: Iterable[Finding], lines: range) -> list[tuple[Finding, Fix]]:
    """The repairs first, and then the comments that would silence each finding."""
    here = [finding for finding in findings if finding.span.line in lines]
    silencing = {fix: finding for finding in here[:_MOST_SILENCED] for fix in _silencing(document, finding)}
    return [*((each, each.fix) for each in here if each.fix), *((each, fix) for fix, each in silencing.items())]


def rewrites(document: Document, lines: range) -> list[Fix]:
    return document.frontend.rewrites(range(lines.start, min(lines.stop, len(document.lines))))


def _silencing(document: Document, finding: Finding) -> Iterator[Fix]:
    opener, number, code = document.frontend.comment_opener(), finding.span.line, finding.code
    if opener is None or code in FAILURES:
        return
    line, comment = document.lines[number], f"{opener} {comments.MARK} ignore"
    edit = Edit(Span(number, 0, 0), f"{line[: len(line) - len(line.lstrip())][:8]}{comment}={code}\n")
    if not (finding.once_per_file or finding.place):
        yield Fix(f"Ignore {code} on line {number + 1}", (edit,), certain=False)
    yield Fix(f"Ignore {code} in this file", (Edit(Span(0, 0, 0), f"{comment}-file={code}\n"),), certain=False)


def apply(document: Document, edits: Iterable[Edit]) -> None:
    for (line, start, end), text in sorted(edits, reverse=True):
        document.edit(Point(line, start), Point(line, end), text)


def apply_certain(document: Document) -> tuple[int, list[int]]:
    """Returns how many fixes it applied, and for each line the number that it had, or that of the line it came from.

    Of two fixes that touch one line, the second waits for the next pass.
    """
    applied, origins = 0, list(range(len(document.lines)))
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
        for (line, _, _), text in sorted(edits, reverse=True):
            origins[line:line] = [origins[line]] * text.count("\n")
    return applied, origins
