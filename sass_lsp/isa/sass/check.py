"""A region's kernel and findings, on the chips that it may be for."""

from dataclasses import replace
from functools import lru_cache

from sass_lsp.base.coverage import Coverage, Hole, Verdict, for_editors_only
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.limits import OverLimit
from sass_lsp.base.rules import apply_rules
from sass_lsp.base.wording import shortened
from sass_lsp.isa.frontend import Region
from sass_lsp.isa.sass.chip_guess import Samples, colon_notation
from sass_lsp.isa.sass.chips import CHIPS, LEGACY_CHIPS, Chip
from sass_lsp.isa.sass.control.code import Notation, read_prefix
from sass_lsp.isa.sass.coverage import coverage_of
from sass_lsp.isa.sass.encoding.other_chips import families_accepting
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.rules import CHIP_SPECIFIC_CODES, RULES, STALL_RULES, unchecked
from sass_lsp.isa.sass.syntax.outline import Context
from sass_lsp.isa.sass.syntax.scripts import MAX_NAMES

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
def kernel_of(region: Region) -> SassFunction:
    return _function(region, chip_of(region))


def _function(region: Region, chip: Chip) -> SassFunction:
    _, whole, dialect, registers, _ = context_of(region)
    function = SassFunction(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
    is_open = dialect.has_colons and dialect.colons is None
    if is_open and (chip.name in LEGACY_CHIPS or colon_notation(function.instructions) is Notation.MAXAS):
        dialect = dialect._replace(colons=Notation.MAXAS)
        function = SassFunction(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
        function.numbering_is_guessed = True
    return function


def verdict_on(region: Region) -> Verdict:
    if len(context_of(region).dialect.names or ()) > MAX_NAMES:
        raise OverLimit(f"the file's tables have more than {MAX_NAMES:,} names")
    function = kernel_of(region)
    if function.table is None:  # its syntax may be another too
        return _nothing_checked(region, function)
    findings = _judged(function, region)
    coverage, holes = coverage_of(function, region)
    if function.chip.assumed and any(finding.severity <= Severity.WARNING for finding in findings):
        on_all = _function(region, _samples(region).fitting_like(function.chip))
        findings = [_on_every_chip(on_all, finding) for finding in _judged(on_all, region)]
        findings = _with_shared_fixes(findings, region, on_all.chip)
    if any(finding.fix for finding in findings) and _is_notation_open(function, context_of(region)):
        findings = list(map(for_editors_only, findings))
    return Verdict(findings, coverage, holes)


def _with_shared_fixes(findings: list[Finding], region: Region, chip: Chip) -> list[Finding]:
    """What all the chips that fit need at least may be too little for one of them."""
    if not any(finding.fix and finding.code in _STALL_CODES for finding in findings):
        return findings
    rivals = (_function(region, Chip(family, assumed=True)) for family in chip.families)
    fixes = [{each.fix for each in apply_rules(STALL_RULES, rival, region.head)} for rival in rivals]
    return [
        for_editors_only(each) if each.code in _STALL_CODES and not all(each.fix in own for own in fixes) else each
        for each in findings
    ]


def _is_notation_open(function: SassFunction, context: Context) -> bool:
    """Whether its control codes are legal as maxas's and as TuringAs's, and nothing says which they are."""
    if context.dialect.colons or not context.dialect.has_colons:
        return False
    both = (Notation.MAXAS, Notation.COLONS)
    codes = {line.spelt.code for line in function.instructions if line.spelt and line.spelt.notation in both}
    return bool(codes) and all(read_prefix(code, notation).control for code in codes if code for notation in both)


def _judged(function: SassFunction, region: Region) -> list[Finding]:
    rules = (rule for rule in RULES if not (function.dialect.is_scheduled and rule in STALL_RULES))
    return apply_rules(rules, function, region.head)


def _nothing_checked(region: Region, function: SassFunction) -> Verdict:
    names = [line.span(line.statement.name_token) for line in function.instructions if line.statement]
    coverage = Coverage(bool(names), 0, len(names))
    if function.chip.name in LEGACY_CHIPS:
        note, code = unchecked.chip_note(function.chip), unchecked.check.code
        notes = [Finding(code, Severity.INFORMATION, span, note, once_per_file=True) for span in names[:1]]
        return Verdict(notes, coverage)
    cause = f"{shortened(function.chip.name)} is not a known chip. Known chips: {', '.join(CHIPS)}."
    remedy = "if it runs the code of one of those, name that with --arch"
    return Verdict([], coverage, [Hole(region.head, cause, remedy, len(names))])


def _on_every_chip(function: SassFunction, finding: Finding) -> Finding:
    """Chips can fit equally well and yet refuse different lines. Then something is wrong, but it is not known what."""
    index = function.index_on(finding.span.line) if finding.code in CHIP_SPECIFIC_CODES else None
    statement = None if index is None else function.instructions[index].statement
    if statement and set(families_accepting(statement)).intersection(function.chip.others):
        return replace(finding, severity=Severity.WARNING)
    return finding
