"""Findings as a SARIF 2.1.0 log, for code scanning."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from sass_lsp import __version__
from sass_lsp.base.findings import Finding, Fix, Severity
from sass_lsp.base.locations import Span
from sass_lsp.cli.outcome import Outcome
from sass_lsp.cli.report import shown, where
from sass_lsp.workspace.bad_comment import GENERAL_RULES
from sass_lsp.workspace.languages import LANGUAGES

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note", Severity.HINT: "note"}

Json = dict[str, object]


def log_of(outcomes: Sequence[Outcome], problems: Sequence[str]) -> Json:
    codes = {finding.code for outcome in outcomes for finding in outcome.findings}
    known = (*(rule for language in reversed(LANGUAGES) for rule in language.rules), *GENERAL_RULES)
    summaries = {rule.code: rule.summary for rule in known}
    rules = [{"id": code, "shortDescription": _message(summaries.get(code, code))} for code in sorted(codes)]
    notifications = [{"level": "error", "message": _message(problem)} for problem in problems]
    run = {
        "tool": {"driver": {"name": "sass-lsp", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(outcome, finding) for outcome in outcomes for finding in outcome.findings],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> Json:
    """Even in plain text, SARIF reads {0} as a placeholder and [text](target) as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


def _artifact(path: str) -> Json:
    return {"uri": Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(Path(path).as_posix()))}


def _region(span: Span) -> Json:
    return {
        "startLine": span.line + 1,
        "startColumn": span.start + 1,
        "endLine": span.line + 1,
        "endColumn": span.end + 1,
    }


def _location(outcome: Outcome, span: Span, other: Path | None = None) -> Json:
    if other:
        return {"physicalLocation": {"artifactLocation": _artifact(shown(other)), "region": _region(span)}}
    if place := outcome.places.get(span.line):
        address = {"relativeAddress": place.address, "kind": "instruction", "name": place.kernel}
        return {
            "physicalLocation": {"artifactLocation": _artifact(outcome.path), "address": address},
            "logicalLocations": [{"name": place.kernel, "kind": "function"}],
        }
    return {"physicalLocation": {"artifactLocation": _artifact(outcome.path), "region": _region(span)}}


def _fix(outcome: Outcome, fix: Fix) -> Json:
    replacements = [{"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in fix.edits]
    change = {"artifactLocation": _artifact(outcome.path), "replacements": replacements}
    return {"description": _message(fix.title), "artifactChanges": [change]}


def _result(outcome: Outcome, finding: Finding) -> Json:
    related = enumerate(finding.related)
    return {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message + f"\nhelp: {finding.help}" * bool(finding.help)),
        "locations": [_location(outcome, where(outcome.path, finding)[1], finding.line[0])],
        "relatedLocations": [
            {"id": n, **_location(outcome, span, other), "message": _message(text)}
            for n, (span, text, other) in related
        ],
        "fixes": [_fix(outcome, finding.fix)] if finding.fix else [],
    }
