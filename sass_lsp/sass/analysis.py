"""A region's kernel and findings, on the chips that it may be for."""

from dataclasses import replace
from functools import lru_cache

from sass_lsp.core.budget import OverLimit
from sass_lsp.core.findings import Finding, Severity
from sass_lsp.core.language import Region
from sass_lsp.core.rules import apply_rules
from sass_lsp.sass.chips import LEGACY_CHIPS, Chip
from sass_lsp.sass.control import Notation
from sass_lsp.sass.elsewhere import families_accepting
from sass_lsp.sass.guess import Samples, colon_notation
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.outline import Context
from sass_lsp.sass.rules import CHIP_SPECIFIC_CODES, RULES, STALL_RULES, unchecked
from sass_lsp.sass.sources import MAX_NAMES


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
    _, whole, dialect, registers = context_of(region)
    kernel = Kernel(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
    is_open = dialect.has_colons and dialect.colons is None
    if is_open and (chip.name in LEGACY_CHIPS or colon_notation(kernel.instructions) is Notation.MAXAS):
        dialect = dialect._replace(colons=Notation.MAXAS)
        kernel = Kernel(region.lines, region.start, chip, whole, declared_registers=registers, dialect=dialect)
        kernel.numbering_is_guessed = True
    return kernel


def findings_of(region: Region) -> list[Finding]:
    if len(context_of(region).dialect.names or ()) > MAX_NAMES:
        raise OverLimit(f"the file's tables have more than {MAX_NAMES:,} names")
    kernel = kernel_of(region)
    if kernel.table is None:  # its syntax may be another too
        return _nothing_checked(region, kernel)
    findings = _judged(kernel, region)
    if kernel.chip.assumed and any(finding.severity <= Severity.WARNING for finding in findings):
        kernel = _kernel(region, _samples(region).fitting_like(kernel.chip))
        return [_on_every_chip(kernel, finding) for finding in _judged(kernel, region)]
    return findings


def _judged(kernel: Kernel, region: Region) -> list[Finding]:
    rules = (rule for rule in RULES if not (kernel.dialect.is_scheduled and rule in STALL_RULES))
    return apply_rules(rules, kernel, region.head)


def _nothing_checked(region: Region, kernel: Kernel) -> list[Finding]:
    is_legacy = kernel.chip.name in LEGACY_CHIPS
    first = next((line.span(line.statement.name_word) for line in kernel.instructions if line.statement), None)
    if is_legacy and first is None:
        return []
    span = first if is_legacy and first else region.head
    severity = Severity.INFORMATION if is_legacy else Severity.WARNING
    return [Finding(unchecked.check.code, severity, span, unchecked.chip_note(kernel.chip), once_per_file=True)]


def _on_every_chip(kernel: Kernel, finding: Finding) -> Finding:
    """Chips can fit equally well and yet refuse different lines. Then something is wrong, but it is not known what."""
    index = kernel.index_on(finding.span.line) if finding.code in CHIP_SPECIFIC_CODES else None
    statement = None if index is None else kernel.instructions[index].statement
    if statement and set(families_accepting(statement)).intersection(kernel.chip.others):
        return replace(finding, severity=Severity.WARNING)
    return finding
