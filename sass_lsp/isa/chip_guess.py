"""Which chips a text may be for, where it names none, and what can be reported all the same."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from sass_lsp.base.findings import Finding, Severity


def fewest_misfits(chips: Sequence[str], misfits: Callable[[str], Iterable[int]]) -> Iterator[str]:
    """In the given order. `misfits` has a weight for each line, and is read only as far as the chip can still win."""
    exact = (chip for chip in chips if not any(misfits(chip)))
    if first := next(exact, None):
        yield first  # none can be better, so the others are not tried until they are asked for
        yield from exact
        return
    counts, fewest = {}, math.inf
    for chip in chips:
        counts[chip] = _sum_until_past(misfits(chip), fewest)
        fewest = min(fewest, counts[chip])
    yield from (chip for chip in chips if counts[chip] == fewest)


def _sum_until_past(weights: Iterable[int], limit: float) -> int:
    total = 0
    for weight in weights:
        total += weight
        if total > limit:
            break
    return total


def agreed_findings(findings: Iterable[Finding], rival: Sequence[Finding], reach: int = 0) -> list[Finding]:
    """What is left of the likeliest chip's findings, given those on another chip that fits as well.

    Two chips may blame one fault on lines that are up to `reach` apart.
    """
    same = {(other.code, other.line): other for other in rival}
    gravest = {other.line: other.severity for other in sorted(rival, key=lambda each: -each.severity)}
    is_refused = Severity.ERROR in gravest.values()
    agreed = []
    for finding in findings:
        path, number = finding.line
        near = ((path, each) for each in range(number - reach, number + reach + 1))
        if other := same.get((finding.code, finding.line)):
            kept = finding if finding.fix == other.fix else finding.for_editors_only()
            agreed.append(replace(kept, severity=max(finding.severity, other.severity)))
        elif any(gravest[line] <= finding.severity for line in near if line in gravest):
            agreed.append(finding.for_editors_only())
        elif is_refused and finding.severity <= Severity.WARNING and not finding.related:
            # Each chip refuses another line. Something is wrong, but it is not known what.
            agreed.append(replace(finding.for_editors_only(), severity=Severity.WARNING))
    return agreed
