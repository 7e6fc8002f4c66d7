"""A function's shaders and findings, on the families that it may be for."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import chain

from sass_lsp.base.findings import Finding, Fix, Severity
from sass_lsp.base.limits import OverLimit, spend
from sass_lsp.base.locations import Span
from sass_lsp.base.rules import apply_rules
from sass_lsp.base.sequences import Memo
from sass_lsp.isa.chip_guess import agreed_findings
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.clauses.filecheck import read_checks
from sass_lsp.isa.evergreen.clauses.listing import read_listing
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding.codec import has_mnemonic
from sass_lsp.isa.evergreen.lower import EvergreenFunction, lower
from sass_lsp.isa.evergreen.rules import RULES
from sass_lsp.isa.evergreen.syntax.outline import MAX_INVOCATIONS, Context
from sass_lsp.isa.frontend import Region

_LONGEST_GROUP = 5
_UNITS_A_LINE = 12


class Readings:
    """For the listing, or for each RUN line, the shader on each family that fits equally well."""

    def __init__(self, region: Region, chosen: Family | None) -> None:
        assert isinstance(region.context, Context)
        self._findings, invocations = Memo(_judged), region.context.invocations
        if invocations is None:
            listing = partial(_read_listing, region)
            self.candidates = [self._candidates(listing, chosen)]
        elif len(invocations) > MAX_INVOCATIONS:
            raise OverLimit(f"the test runs llc for these chips in more than {MAX_INVOCATIONS} ways")
        else:
            self.candidates = [
                self._candidates(partial(read_checks, region.lines, region.start, each), chosen or each.family)
                for each in invocations
            ]

    def _candidates(self, read: Callable[[Family], Shader], family: Family | None) -> list[Shader]:
        if family:
            return [read(family)]
        misfits: dict[Shader, int] = {}
        for candidate in Family:
            if misfits and _count_lacking(next(iter(misfits)), candidate) > min(misfits.values()):
                continue  # it need not be read to lose
            shader = read(candidate)
            shader.is_guessed = True
            misfits[shader] = sum(map(_is_misfit, shader.lines))
            if not misfits[shader] and self._gravity(shader) == (0, 0):
                return [shader]  # no other can be better
        return [shader for shader, count in misfits.items() if count == min(misfits.values())]

    def _gravity(self, shader: Shader) -> tuple[int, int]:
        severities = [finding.severity for finding in self._findings[shader]]
        return sum(severity <= Severity.WARNING for severity in severities), severities.count(Severity.ERROR)

    def _best(self, candidates: list[Shader]) -> list[Shader]:
        """Those with the fewest faults."""
        if flawless := next((shader for shader in candidates if self._gravity(shader) == (0, 0)), None):
            return [flawless]
        least = min(map(self._gravity, candidates))
        return [shader for shader in candidates if self._gravity(shader) == least]

    @cached_property
    def likeliest(self) -> list[Shader]:
        return [(own if len(own) == 1 else self._best(own))[0] for own in self.candidates]

    @property
    def family(self) -> Family:
        return self.likeliest[0].family if self.candidates else Family.EVERGREEN

    @cached_property
    def function(self) -> EvergreenFunction:
        return lower(self.likeliest)

    def findings(self) -> list[Finding]:
        """RUN lines that share a prefix find the same things, which are reported once."""
        distinct: dict[tuple[str, Span], Finding] = {}
        for first, *rivals in map(self._best, self.candidates):
            findings = self._findings[first]
            for rival in rivals:  # a crowded group overflows sooner on Cayman, and so on another line
                findings = agreed_findings(findings, self._findings[rival], reach=_LONGEST_GROUP - 1)
            for finding in findings:
                distinct.setdefault((finding.code, finding.span), finding)
        disputed = self._disputed({each.fix for each in distinct.values() if each.fix and each.fix.certain})
        return [finding.for_editors_only() if finding.fix in disputed else finding for finding in distinct.values()]

    def _disputed(self, fixes: set[Fix]) -> set[Fix]:
        """The fixes that edit a line of some family or RUN line which does not ask for just that."""
        disputed: set[Fix] = set()
        for shader in chain.from_iterable(self.candidates) if fixes else ():
            numbers = {line.number for line in shader.lines}
            unasked = fixes - {finding.fix for finding in self._findings[shader]}
            disputed.update(fix for fix in unasked if any(edit.span.line in numbers for edit in fix.edits))
        return disputed


def _read_listing(region: Region, family: Family) -> Shader:
    return read_listing(enumerate(region.lines, region.start), family)


def _count_lacking(shader: Shader, family: Family) -> int:
    heads = (line.decoded.parsed.parts[0] for line in shader.lines if line.decoded.encoding or line.decoded.unknown)
    return sum(head.kind == "mnemonic" and not has_mnemonic(family, head.text) for head in heads)


def _is_misfit(line: Instruction) -> bool:
    encoding = line.decoded.encoding
    if line.dumped is not None and encoding and encoding.word is not None:
        return line.word != line.dumped
    return "unknown-mnemonic" in [fault.code for fault in line.decoded.faults] if line.decoded.faults else False


def _judged(shader: Shader) -> list[Finding]:
    spend(_UNITS_A_LINE * len(shader.lines))
    return apply_rules(RULES, shader, Span(shader.lines[0].number if shader.lines else 0, 0, 0))
