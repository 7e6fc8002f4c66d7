"""Findings as a SARIF 2.1.0 log, for code scanning."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from sass_lsp import __version__
from sass_lsp.base.findings import Finding, Fix, Severity
from sass_lsp.base.locations import Span
from sass_lsp.cli.outcome import Outcome
from sass_lsp.cli.report import frames_of, own_frame, shown, where
from sass_lsp.formats.names import demangled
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


def _location(outcome: Outcome, span: Span, other: Path | None = None, may_be_in_source: bool = True) -> Json:
    if other:
        return {"physicalLocation": {"artifactLocation": _artifact(shown(other)), "region": _region(span)}}
    place = outcome.places.get(span.line)
    logical = (
        [{"name": place.kernel, "fullyQualifiedName": demangled(place.kernel), "kind": "function"}] if place else []
    )
    logical += [{"name": place.member, "kind": "module"}] if place and place.member else []
    if frame := own_frame(outcome.sources.get(span.line, ())) if may_be_in_source else None:
        physical = {"artifactLocation": _artifact(frame.path), "region": {"startLine": frame.line}}
        return {"physicalLocation": physical, "logicalLocations": logical}
    if place:
        address = {"relativeAddress": place.address, "kind": "instruction", "name": place.kernel}
        return {
            "physicalLocation": {"artifactLocation": _artifact(outcome.path), "address": address},
            "logicalLocations": logical,
        }
    return {"physicalLocation": {"artifactLocation": _artifact(outcome.path), "region": _region(span)}}


def _fix(outcome: Outcome, fix: Fix) -> Json:
    replacements = [{"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in fix.edits]
    change = {"artifactLocation": _artifact(outcome.path), "replacements": replacements}
    return {"description": _message(fix.title), "artifactChanges": [change]}


def _result(outcome: Outcome, finding: Finding) -> Json:
    related = [(_location(outcome, span, other), text) for span, text, other in finding.related]
    if frames_of(finding, outcome.sources):
        related.append((_location(outcome, finding.span, may_be_in_source=False), "the instruction"))
    return {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message + f"\nhelp: {finding.help}" * bool(finding.help)),
        "locations": [_location(outcome, where(outcome.path, finding)[1], finding.line[0])],
        "relatedLocations": [{"id": n, **place, "message": _message(text)} for n, (place, text) in enumerate(related)],
        "fixes": [_fix(outcome, finding.fix)] if finding.fix else [],
    }
