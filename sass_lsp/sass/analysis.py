"""A region's kernel and findings, on the chips that it may be for."""

from dataclasses import replace
from functools import lru_cache

from sass_lsp.core.budget import OverLimit
from sass_lsp.core.coverage import Coverage, Hole, Verdict, for_editors_only
from sass_lsp.core.findings import Finding, Severity
from sass_lsp.core.language import Region
from sass_lsp.core.rules import apply_rules
from sass_lsp.core.wording import shortened
from sass_lsp.sass.chips import CHIPS, LEGACY_CHIPS, Chip
from sass_lsp.sass.control import Notation, read_prefix
from sass_lsp.sass.coverage import coverage_of
from sass_lsp.sass.elsewhere import families_accepting
from sass_lsp.sass.guess import Samples, colon_notation
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.outline import Context
from sass_lsp.sass.rules import CHIP_SPECIFIC_CODES, RULES, STALL_RULES, unchecked
from sass_lsp.sass.sources import MAX_NAMES

_STALL_CODES = frozenset(rule.code for rule in STALL_RULES)


def context_of(region: Region) -> Context:
    assert isinstance(region.context, Context)
    return region.context


@lru_cache(maxsize=2)
def _samples(region: Region) -> Samples:
    return Samples(region.lines, context_of(region).dialect)


def chip_of(region: Region) -> Chip:
    name = context_of(region).chip
    return Chip(name) if name else _samples(region).likeliest()


@lru_cache(maxsize=2)
def kernel_of(region: Region) -> Kernel:
    return _kernel(region, chip_of(region))


def _kernel(region: Region, chip: Chip) -> Kernel:
    _, whole, dialect, registers, _ = context_of(region)
    kernel = Kernel(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
    is_open = dialect.has_colons and dialect.colons is None
    if is_open and (chip.name in LEGACY_CHIPS or colon_notation(kernel.instructions) is Notation.MAXAS):
        dialect = dialect._replace(colons=Notation.MAXAS)
        kernel = Kernel(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
        kernel.numbering_is_guessed = True
    return kernel


def verdict_on(region: Region) -> Verdict:
    if len(context_of(region).dialect.names or ()) > MAX_NAMES:
        raise OverLimit(f"the file's tables have more than {MAX_NAMES:,} names")
    kernel = kernel_of(region)
    if kernel.table is None:  # its syntax may be another too
        return _nothing_checked(region, kernel)
    findings = _judged(kernel, region)
    coverage, holes = coverage_of(kernel, region)
    if kernel.chip.assumed and any(finding.severity <= Severity.WARNING for finding in findings):
        on_all = _kernel(region, _samples(region).fitting_like(kernel.chip))
        findings = [_on_every_chip(on_all, finding) for finding in _judged(on_all, region)]
        findings = _with_shared_fixes(findings, region, on_all.chip)
    if any(finding.fix for finding in findings) and _is_notation_open(kernel, context_of(region)):
        findings = list(map(for_editors_only, findings))
    return Verdict(findings, coverage, holes)


def _with_shared_fixes(findings: list[Finding], region: Region, chip: Chip) -> list[Finding]:
    """What all the chips that fit need at least may be too little for one of them."""
    if not any(finding.fix and finding.code in _STALL_CODES for finding in findings):
        return findings
    rivals = (_kernel(region, Chip(family, assumed=True)) for family in chip.families)
    fixes = [{each.fix for each in apply_rules(STALL_RULES, rival, region.head)} for rival in rivals]
    return [
        for_editors_only(each) if each.code in _STALL_CODES and not all(each.fix in own for own in fixes) else each
        for each in findings
    ]


def _is_notation_open(kernel: Kernel, context: Context) -> bool:
    """Whether its control codes are legal as maxas's and as TuringAs's, and nothing says which they are."""
    if context.dialect.colons or not context.dialect.has_colons:
        return False
    both = (Notation.MAXAS, Notation.COLONS)
    codes = {line.spelt.code for line in kernel.instructions if line.spelt and line.spelt.notation in both}
    return bool(codes) and all(read_prefix(code, notation).control for code in codes if code for notation in both)


def _judged(kernel: Kernel, region: Region) -> list[Finding]:
    rules = (rule for rule in RULES if not (kernel.dialect.is_scheduled and rule in STALL_RULES))
    return apply_rules(rules, kernel, region.head)


def _nothing_checked(region: Region, kernel: Kernel) -> Verdict:
    names = [line.span(line.statement.name_word) for line in kernel.instructions if line.statement]
    coverage = Coverage(bool(names), 0, len(names))
    if kernel.chip.name in LEGACY_CHIPS:
        note, code = unchecked.chip_note(kernel.chip), unchecked.check.code
        notes = [Finding(code, Severity.INFORMATION, span, note, once_per_file=True) for span in names[:1]]
        return Verdict(notes, coverage)
    cause = f"{shortened(kernel.chip.name)} is not a known chip. Known chips: {', '.join(CHIPS)}."
    remedy = "if it runs the code of one of those, name that with --arch"
    return Verdict([], coverage, [Hole(region.head, cause, remedy, len(names))])


def _on_every_chip(kernel: Kernel, finding: Finding) -> Finding:
    """Chips can fit equally well and yet refuse different lines. Then something is wrong, but it is not known what."""
    index = kernel.index_on(finding.span.line) if finding.code in CHIP_SPECIFIC_CODES else None
    statement = None if index is None else kernel.instructions[index].statement
    if statement and set(families_accepting(statement)).intersection(kernel.chip.others):
        return replace(finding, severity=Severity.WARNING)
    return finding
