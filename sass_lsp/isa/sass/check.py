"""A region's function and findings, on the chips that it may be for."""

from collections.abc import Iterable, Sequence

from sass_lsp.base.coverage import Coverage, Hole, Verdict
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.limits import OverLimit
from sass_lsp.base.rules import Rule, apply_rules
from sass_lsp.base.wording import shortened
from sass_lsp.isa.chip_guess import agreed_findings
from sass_lsp.isa.frontend import Region
from sass_lsp.isa.sass.chip_guess import Samples, colon_codes, colon_notation
from sass_lsp.isa.sass.chips import CHIPS, LEGACY_CHIPS, Chip
from sass_lsp.isa.sass.control.code import Notation, read_prefix
from sass_lsp.isa.sass.coverage import coverage_of
from sass_lsp.isa.sass.function import SassFunction, Setting
from sass_lsp.isa.sass.lower import lower
from sass_lsp.isa.sass.reader import Readers
from sass_lsp.isa.sass.rules import CHIP_SPECIFIC_RULES, RULES, STALL_RULES, unchecked
from sass_lsp.isa.sass.syntax.outline import Context
from sass_lsp.isa.sass.syntax.scripts import MAX_NAMES


def context_of(region: Region) -> Context:
    assert isinstance(region.context, Context)
    return region.context


def function_of(region: Region, readers: Readers | None = None, chip: Chip | None = None) -> SassFunction:
    """For the chip that is given, else the one that is named, else the likeliest."""
    readers = Readers() if readers is None else readers
    name, is_whole, dialect, registers, _, launch = context_of(region)
    chip = chip or (Chip(name) if name else Samples(region.lines, dialect, readers[None]).likeliest())
    setting = Setting(chip, dialect, is_whole, registers)
    if dialect.has_colons and dialect.colons is None:
        codes = colon_codes(region.lines)
        if chip.name in LEGACY_CHIPS or colon_notation(codes) is Notation.MAXAS:
            setting = setting._replace(dialect=dialect._replace(colons=Notation.MAXAS), numbering_is_guessed=True)
    function = lower(region.lines, region.start, setting, readers[chip.table])
    function.kernels = {0: launch} if function.table and function.ops else {}
    return function


def verdict_on(region: Region, function: SassFunction, readers: Readers) -> Verdict:
    if len(context_of(region).dialect.names or ()) > MAX_NAMES:
        raise OverLimit(f"the file's tables have more than {MAX_NAMES:,} names")
    if function.table is None:  # its syntax may be another too
        return _nothing_checked(region, function)
    findings = _judged(function, region, RULES)
    coverage, holes = coverage_of(function, region)
    if function.chip.assumed and any(finding.severity <= Severity.WARNING for finding in findings):
        chip = Samples(region.lines, context_of(region).dialect, readers[None]).fitting_like(function.chip)
        findings = _on_every_chip(region, readers, chip)
    if any(finding.fix for finding in findings) and _is_notation_open(region):
        findings = [finding.for_editors_only() for finding in findings]
    return Verdict(findings, coverage, holes)


def _judged(function: SassFunction, region: Region, rules: Iterable[Rule[SassFunction]]) -> list[Finding]:
    if not function.ops:
        return []
    is_scheduled = function.setting.dialect.is_scheduled
    return apply_rules((rule for rule in rules if not (is_scheduled and rule in STALL_RULES)), function, region.head)


def _on_every_chip(region: Region, readers: Readers, chip: Chip) -> list[Finding]:
    """Hazards are judged by the timing that the chips have in common. Legality, and a stall's fix, by each one."""
    findings = _judged(function_of(region, readers, chip), region, RULES)
    codes = {finding.code for finding in findings if finding.severity is Severity.ERROR or finding.fix}
    disputed = [rule for rule in (*CHIP_SPECIFIC_RULES, *STALL_RULES) if rule.code in codes]
    for family in chip.families if disputed else ():
        rival = _judged(
            function_of(region, readers, Chip(family, assumed=True)), region, (*CHIP_SPECIFIC_RULES, *STALL_RULES)
        )
        findings = _with_rival(findings, rival, {rule.code for rule in disputed})
    return findings


def _with_rival(findings: Sequence[Finding], rival: Sequence[Finding], disputed: set[str]) -> list[Finding]:
    kept = [finding for finding in findings if finding.code not in disputed]
    return [*kept, *agreed_findings((finding for finding in findings if finding.code in disputed), rival)]


def _is_notation_open(region: Region) -> bool:
    """Whether its control codes are legal as maxas's and as TuringAs's, and nothing says which they are."""
    dialect = context_of(region).dialect
    codes = colon_codes(region.lines) if dialect.has_colons and not dialect.colons else ()
    readings = (read_prefix(code, notation) for code in codes for notation in (Notation.MAXAS, Notation.COLONS))
    return bool(codes) and all(reading.control for reading in readings)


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
