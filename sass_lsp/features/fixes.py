"""The fixes on offer at a place."""

from collections.abc import Iterable

from sass_lsp.core.findings import Finding, Fix


def fixes_between(findings: Iterable[Finding], first_line: int, last_line: int) -> list[tuple[Finding, Fix]]:
    return [
        (finding, finding.fix) for finding in findings if finding.fix and first_line <= finding.span.line <= last_line
    ]
