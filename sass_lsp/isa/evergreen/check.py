"""A function's programs and findings, on the families that it may be for."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from sass_lsp.base.findings import Finding, Fix, Severity
from sass_lsp.base.limits import OverLimit
from sass_lsp.base.locations import Span
from sass_lsp.base.rules import apply_rules
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.clauses.filecheck import read_checks
from sass_lsp.isa.evergreen.clauses.listing import read_listing
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding.codec import has_mnemonic
from sass_lsp.isa.evergreen.rules import RULES
from sass_lsp.isa.evergreen.syntax.outline import MAX_INVOCATIONS, Context
from sass_lsp.isa.frontend import Region

_LONGEST_GROUP = 5


class Judged(NamedTuple):
    shader: Shader
    findings: list[Finding]


@lru_cache(maxsize=2)
def shaders_of(region: Region, chosen: Family | None) -> list[list[Shader]]:
    """For the listing, or for each RUN line, the program on each family that fits equally well."""
    assert isinstance(region.context, Context)
    if region.context.invocations is None:
        return [_candidates(lambda family: read_listing(enumerate(region.lines, region.start), family), chosen)]
    if len(region.context.invocations) > MAX_INVOCATIONS:
        raise OverLimit(f"the test runs llc for these chips in more than {MAX_INVOCATIONS} ways")
    return [
        _candidates(partial(read_checks, region.lines, region.start, invocation), chosen or invocation.family)
        for invocation in region.context.invocations
    ]


def _candidates(read: Callable[[Family], Shader], family: Family | None) -> list[Shader]:
    if family:
        return [read(family)]
    misfits: dict[Shader, int] = {}
    for candidate in Family:
        if misfits and _count_lacking(next(iter(misfits)), candidate) > min(misfits.values()):
            continue  # it need not be read to lose
        shader = read(candidate)
        shader.is_guessed = True
        misfits[shader] = sum(map(_is_misfit, shader.lines))
        if not misfits[shader] and not _faults(_judged(shader)):
            return [shader]  # no other can be better
    return [shader for shader, count in misfits.items() if count == min(misfits.values())]


def _count_lacking(shader: Shader, family: Family) -> int:
    heads = (line.decoded.parsed.parts[0] for line in shader.lines if line.decoded.encoding or line.decoded.unknown)
    return sum(head.kind == "mnemonic" and not has_mnemonic(family, head.text) for head in heads)


def _is_misfit(line: Instruction) -> bool:
    encoding = line.decoded.encoding
    if line.dumped is not None and encoding and encoding.word is not None:
        return line.word != line.dumped
    return "unknown-mnemonic" in [fault.code for fault in line.decoded.faults] if line.decoded.faults else False


def judge(candidates: list[Shader]) -> Judged:
    """The likeliest program, with the findings that also hold on every other that is as likely."""
    judged = []
    for shader in candidates:
        judged.append(_judged(shader))
        if not _faults(judged[-1]):
            return judged[-1]
    best = [each for each in judged if _gravity(each) == min(map(_gravity, judged))]
    shared = best[0].findings
    for other in best[1:]:
        gravest = {f.span.line: f.severity for f in sorted(other.findings, key=lambda f: f.severity, reverse=True)}
        shared = [finding for finding in shared if _has_its_like(finding, gravest)]
    return Judged(best[0].shader, shared)


@lru_cache(maxsize=len(Family))
def _judged(shader: Shader) -> Judged:
    return Judged(shader, apply_rules(RULES, shader, _start(shader)))


def _start(shader: Shader) -> Span:
    return Span(shader.lines[0].number if shader.lines else 0, 0, 0)


def _has_its_like(finding: Finding, gravest: dict[int, Severity]) -> bool:
    """Families find fault with one group on different lines: a crowded one overflows sooner on Cayman."""
    near = range(finding.span.line - _LONGEST_GROUP + 1, finding.span.line + _LONGEST_GROUP)
    return any(gravest[line] <= finding.severity for line in near if line in gravest)


def _faults(judged: Judged) -> int:
    return sum(finding.severity <= Severity.WARNING for finding in judged.findings)


def _gravity(judged: Judged) -> tuple[int, int]:
    return _faults(judged), sum(finding.severity is Severity.ERROR for finding in judged.findings)


def findings_of(region: Region, chosen: Family | None) -> list[Finding]:
    """RUN lines that share a prefix find the same things, which are reported once."""
    distinct: dict[tuple[str, Span], Finding] = {}
    shaders = shaders_of(region, chosen)
    for candidates in shaders:
        for finding in judge(candidates).findings:
            distinct.setdefault((finding.code, finding.span), finding)
    findings = list(distinct.values())
    disputed = _disputed({f.fix for f in findings if f.fix and f.fix.certain}, chain.from_iterable(shaders))
    return [replace(f, fix=f.fix._replace(certain=False)) if f.fix and f.fix in disputed else f for f in findings]


def _disputed(fixes: set[Fix], readings: Iterable[Shader]) -> set[Fix]:
    """The fixes that edit a line of some family or RUN line which does not ask for just that."""
    disputed: set[Fix] = set()
    for shader in readings if fixes else ():
        numbers = {line.number for line in shader.lines}
        unasked = fixes - {finding.fix for finding in _judged(shader).findings}
        disputed.update(fix for fix in unasked if any(edit.span.line in numbers for edit in fix.edits))
    return disputed


def family_of(region: Region, chosen: Family | None) -> Family:
    shaders = shaders_of(region, chosen)
    return likeliest(shaders[0]).family if shaders else Family.EVERGREEN


def likeliest(candidates: list[Shader]) -> Shader:
    return candidates[0] if len(candidates) == 1 else judge(candidates).shader
