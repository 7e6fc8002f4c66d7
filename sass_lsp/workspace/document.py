"""A file's text, kept in step with its edits, and the findings of each of its regions."""

import logging
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from sass_lsp.core.findings import Finding, Point, Severity, Span
from sass_lsp.core.language import Language, Region

INTERNAL_ERROR = "internal-error"

# Not str.splitlines, which also breaks at form feeds and U+2028. Editors do not, and the lines would drift apart.
_LINE_BREAK = re.compile(r"\r\n?|\n")

_log = logging.getLogger(__name__)


def _split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text) if "\r" in text else text.split("\n")


class Document:
    def __init__(self, text: str, language: Language, chip: str | None = None) -> None:
        self.lines = _split_lines(text)
        self.source = language.open(self.lines, chip)
        self._checked: dict[tuple[tuple[str, ...], Hashable], tuple[int, list[Finding]]] = {}

    def clamp(self, point: Point) -> Point:
        if point.line >= len(self.lines):
            return Point(len(self.lines) - 1, len(self.lines[-1]))
        return Point(point.line, min(point.column, len(self.lines[point.line])))

    def edit(self, start: Point, end: Point, text: str) -> None:
        start, end = sorted((self.clamp(start), self.clamp(end)))
        added = _split_lines(self.lines[start.line][: start.column] + text + self.lines[end.line][end.column :])
        self.lines[start.line : end.line + 1] = added
        self.source.lines_replaced(start.line, end.line + 1 - start.line, len(added))

    def findings(self) -> list[Finding]:
        return merged(self.findings_by_region())

    def findings_by_region(self) -> Iterator[list[Finding]]:
        """Lazy, so that a server can answer requests in between. Drop the iterator after an edit."""
        current = {}
        for region in self.source.regions():
            key = (region.lines, region.context)
            findings = self._remembered(region)
            current[key] = self._checked[key] = (region.start, findings)
            yield findings
        self._checked = current

    def _remembered(self, region: Region) -> list[Finding]:
        if checked := self._checked.get((region.lines, region.context)):
            start, findings = checked
            if start == region.start:
                return findings
            # A finding that points to another line may name it in its message, so it cannot just be moved.
            if not any(finding.related or finding.fix for finding in findings):
                shift = region.start - start
                return [replace(f, span=f.span._replace(line=f.span.line + shift)) for f in findings]
        try:
            return self.source.check(region)
        except Exception as error:
            _log.exception("checking the code from line %d on failed", region.start + 1)
            message = f"The {len(region.lines)} lines from here on are not checked: sass-lsp failed with {error!r}."
            return [Finding(INTERNAL_ERROR, Severity.WARNING, Span(region.start, 0, len(region.lines[0])), message)]


def merged(findings_by_region: Iterable[list[Finding]]) -> list[Finding]:
    """In the order of the text, with each remark about the whole file made once."""
    said = set()
    kept = []
    for finding in sorted((f for findings in findings_by_region for f in findings), key=lambda f: f.span):
        if finding.message not in said:
            kept.append(finding)
        if finding.once_per_file:
            said.add(finding.message)
    return kept
