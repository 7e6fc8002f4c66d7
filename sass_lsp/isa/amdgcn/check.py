"""A region's function and findings, on the chips that it may be for."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, takewhile

from sass_lsp.base.coverage import Coverage, Hole, Verdict
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.limits import OVER_LIMIT
from sass_lsp.base.locations import Span
from sass_lsp.base.rules import apply_rules
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.chips import ASSUMED_CHIP, FAMILIES, FAMILY_OF_CHIP, Chip, version, wave_sizes
from sass_lsp.isa.amdgcn.coverage import FunctionCoverage
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.printer import fixed_mask
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.lower import lower
from sass_lsp.isa.amdgcn.preprocess.expansion import Expander, Expansion
from sass_lsp.isa.amdgcn.preprocess.raw_words import with_words_decoded
from sass_lsp.isa.amdgcn.preprocess.texts import Written
from sass_lsp.isa.amdgcn.rules import RULES, unchecked
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.amdgcn.syntax.outline import Context
from sass_lsp.isa.chip_guess import agreed_findings, fewest_misfits
from sass_lsp.isa.frontend import Region

# Of chips that fit equally well, the commoner one is shown.
_PREFERRED = tuple(dict.fromkeys((ASSUMED_CHIP, "gfx90a", "gfx906", "gfx1100", "gfx1030", "gfx1201", *FAMILIES)))
_MENTION = re.compile(r"gfx\d\w{2,3}")
_LINES_WITH_MENTIONS = 200
_FIRST_SAMPLES, _SAMPLES_AT_ONCE, _MOST_SAMPLES = 16, 400, 100_000
_VOTES = 5
_WAVE_OF_FLAGS: dict[tuple[int | None, ...], int] = {(0,): 64, (1,): 32}


def context_of(region: Region) -> Context:
    assert isinstance(region.context, Context)
    return region.context


def _expanded(region: Region) -> Expansion:
    chip, _, path, environment, _ = context_of(region)
    parts = zip(("number", "minor", "stepping"), version(chip), strict=True) if chip and chip in FAMILY_OF_CHIP else ()
    predefined = {f".amdgcn.gfx_generation_{part}": number for part, number in parts}
    return Expander(Written(region.lines, region.start), predefined, path and path.parent, environment).expand()


class Unit:
    """A region that has been expanded, and lowered for its likeliest chip."""

    def __init__(self, region: Region, decoder: Decoder) -> None:
        self._region, self._decoder, self._expansion = region, decoder, _expanded(region)
        stated = context_of(region).chip
        self.chip = Chip(stated) if stated else self._guessed()
        self.function = self._function(self.chip) if self.chip.family else None

    def _misfits(self, family: str) -> Iterator[int]:
        """For some lines a weight: how ill they fit. A few come first, on which most chips already fail."""
        table, keys = load_table(family), self._expansion.items.keys
        first = range(0, len(keys), 1 + len(keys) // _FIRST_SAMPLES)
        yield from (self._misfit(index, self._decoder.one(keys[index], table, 0)) for index in first)
        seen, wave = set[DecodedInstruction](), self._wave(family)
        for start in range(0, min(len(keys), _MOST_SAMPLES), _SAMPLES_AT_ONCE):
            decoded = self._decoder.all(keys[start : start + _SAMPLES_AT_ONCE], table, wave)
            by_template = {each.template or each: index for index, each in enumerate(decoded, start)}
            yield from (
                self._misfit(index, template) for template, index in by_template.items() if template not in seen
            )
            seen.update(by_template)

    def _misfit(self, index: int, decoded: DecodedInstruction) -> int:
        if decoded.form is None:
            return 1 + (not decoded.encoding.matches) if decoded.encoding else 0
        listed = comments.listed_word(self._expansion.items.written_line(index))
        return bool(listed and (decoded.form.word ^ listed[0]) & listed[1] & fixed_mask(decoded.form))

    @cached_property
    def _mentioned(self) -> list[str]:
        """Chips in the file's name or its first lines."""
        path = context_of(self._region).path
        return _MENTION.findall("\n".join((path.name if path else "", *self._region.lines[:_LINES_WITH_MENTIONS])))

    def _guessed(self) -> Chip:
        best = next(self._fitting())
        if self._mentioned and FAMILY_OF_CHIP.keys().isdisjoint(self._mentioned) and any(self._misfits(best)):
            return Chip(self._mentioned[0])  # it has no table, and no table fits
        return Chip(best, assumed=True)

    def _fitting(self) -> Iterator[str]:
        """The chips on which fewest lines fail. If one of them is mentioned, only that."""
        mentioned = [FAMILY_OF_CHIP[name] for name in self._mentioned if name in FAMILY_OF_CHIP]
        fitting = fewest_misfits(list(dict.fromkeys((*mentioned, *_PREFERRED))), self._misfits)
        best = next(fitting)
        yield best
        yield from takewhile(mentioned.__contains__, fitting) if best in mentioned else fitting

    def _wave(self, family: str) -> int:
        """As it is stated, else as most of the first lane masks have it. 0 for several functions, which may differ."""
        descriptors, keys = self._expansion.descriptors.values(), self._expansion.items.keys
        stated = {own["wavefront_size32"][0] for own in descriptors if "wavefront_size32" in own}
        wave = _WAVE_OF_FLAGS.get(tuple(stated), 0) if stated else context_of(self._region).wave
        if len(sizes := wave_sizes(family)) == 1 or wave or len(self._expansion.functions) > 1:
            return sizes[0] if len(sizes) == 1 else wave
        forms = (self._decoder.one(key, load_table(family), 0).form for key in keys)
        votes = Counter(islice((form.wave for form in forms if form and form.wave), _VOTES))
        return 64 if votes[64] > votes[32] else 32

    def _function(self, chip: Chip) -> AmdgcnFunction:
        assert chip.family
        return lower(with_words_decoded(self._expansion, chip), chip, self._wave(chip.family), self._decoder)

    def is_current(self) -> bool:
        return context_of(self._region).environment.files.are_current(list(self._expansion.includes.values()))

    def verdict(self) -> Verdict:
        expansion, includes = self._expansion, list(self._expansion.includes.values())
        if self.function is None:
            count = len(expansion.items) + sum(gap.instructions for gap in expansion.gaps)
            cause = f"{shortened(self.chip.name)} is not a known chip. Known chips: {', '.join(FAMILIES)}."
            hole = Hole(self._region.head, cause, "if it runs the code of one of those, name that with --arch", count)
            return Verdict([], Coverage(bool(count), 0, count), [hole], includes)
        covered = FunctionCoverage(self.function, self._region.lines, context_of(self._region).ends_the_file)
        findings = self._findings(self.function)
        # What was not seen may hold a wait, or a jump across the fix.
        if covered.holes or expansion.is_configurable or not expansion.is_complete or self._is_for_including():
            findings = [finding.for_editors_only() for finding in findings]
        return Verdict(findings, covered.coverage, covered.holes, includes)

    def _is_for_including(self) -> bool:
        """Its includer may count a distance across it."""
        path = context_of(self._region).path
        return path is not None and path.suffix.lower() in (".inc", ".h")

    def _findings(self, function: AmdgcnFunction) -> list[Finding]:
        findings = _judged(function, self._region)
        rivals = (family for family in self._fitting() if family != self.chip.name)
        while self.chip.assumed and any(finding.severity <= Severity.WARNING for finding in findings):
            if (family := next(rivals, None)) is None:
                break
            findings = agreed_findings(findings, _judged(self._function(Chip(family, assumed=True)), self._region))
        for origin, why in self._expansion.stops:
            findings.append(Finding(OVER_LIMIT, Severity.WARNING, origin.span(), why, once_per_file=True))
        return findings


def _judged(function: AmdgcnFunction, region: Region) -> list[Finding]:
    """A line in a repeat is reported for its first round only."""
    distinct: dict[tuple[str, Span, object], Finding] = {}
    for finding in apply_rules(RULES, function, region.head):
        inside = finding.related[-1:] if finding.code != unchecked.check.code else finding.message
        is_repeated = finding.code != unchecked.check.code and function.runs_of_line.get(finding.span.line, 0) > 1
        distinct.setdefault((finding.code, finding.span, None if is_repeated else inside), finding)
    return list(distinct.values())
