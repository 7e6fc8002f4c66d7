"""Findings as text and as JSON, and the exit statuses."""

import sys
from collections.abc import Sequence

from sass_lsp.core.findings import Finding, Span

EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE = 0, 1, 2

_EXCERPT_WIDTH = 116
_INDENT = "    "


def printable(text: str) -> str:
    """One character for one, so that a file cannot drive the terminal and carets stay in line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def complain(message: str) -> None:
    print(f"sass-lsp: {printable(message)}", file=sys.stderr)


def as_json(path: str, finding: Finding, first_line: int = 0) -> dict[str, object]:
    def place(span: Span) -> dict[str, int]:
        line = first_line + span.line + 1
        return {"line": line, "column": span.start + 1, "end_line": line, "end_column": span.end + 1}

    record: dict[str, object] = {"path": path, **place(finding.span)}
    record |= {"code": finding.code, "severity": finding.severity.label, "message": finding.message}
    if finding.help:
        record["help"] = finding.help
    if finding.related:
        record["related"] = [{**place(span), "message": message} for span, message in finding.related]
    if finding.fix:
        edits = [{**place(span), "text": text} for span, text in finding.fix.edits]
        record["fix"] = {"title": finding.fix.title, "edits": edits, "certain": finding.fix.certain}
    return record


def as_text(path: str, finding: Finding, lines: Sequence[str], first_line: int = 0) -> str:
    def place(span: Span) -> str:
        return f"{path}:{first_line + span.line + 1}:{span.start + 1}"

    rows = [f"{place(finding.span)}: {finding.severity.label}[{finding.code}]: {finding.message}"]
    rows += _excerpt(lines[finding.span.line], finding.span)
    for span, message in finding.related:
        rows += [f"  note: {place(span)}: {message}", *_excerpt(lines[span.line], span)]
    if finding.help:
        rows.append(f"  help: {finding.help}")
    return "\n".join(map(printable, rows))


def _excerpt(line: str, span: Span) -> list[str]:
    """nvdisasm pads its lines to hundreds of columns, so only the part around the span is shown."""
    indent = len(line) - len(line.lstrip())
    start = min(span.start, indent) if span.start - indent < _EXCERPT_WIDTH - 16 else span.start - _EXCERPT_WIDTH // 2
    shown = line[start : start + _EXCERPT_WIDTH].rstrip()
    carets = "^" * max(1, min(span.end, start + len(shown)) - span.start)
    return [_INDENT + shown, _INDENT + " " * (span.start - start) + carets]
