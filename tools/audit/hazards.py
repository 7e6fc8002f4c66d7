"""Audits the hazard rules: silence on compiled code, and faults planted in it."""

import random
from pathlib import Path

from sass_lsp.base.findings import Severity
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.language import Sass
from sass_lsp.isa.sass.rules import HAZARD_RULES
from sass_lsp.workspace.document import Document
from tools import listings, vendor
from tools.audit.mutations import KINDS, Mutator
from tools.audit.tally import Tally

_WARNINGS_AN_INSTRUCTION = 1e-5
_MUTATED_KERNELS = 2  # of each cubin
_LONGEST_MUTATED = 1500  # instructions; each mutation costs a whole analysis


def meets_target(tally: Tally) -> bool:
    warnings = sum(count for (severity, _), count in tally.findings.items() if severity is Severity.WARNING)
    certain = (measure for measure in tally.total if "certain" in measure)
    quiet = not tally.errors and warnings <= _WARNINGS_AN_INSTRUCTION * tally.instructions
    quiet &= (Severity.WARNING, "skipped-code") not in tally.findings
    return quiet and all(tally.share(measure) == 1 for measure in certain)


def audit_cubin(path: Path, chip: str) -> Tally:
    tally = Tally()
    texts = {"nvdisasm": listings.listing_of(path, chip)}
    if chip not in vendor.VOLTA:  # our cuobjdump cannot print those
        texts["cuobjdump"] = vendor.run("cuobjdump", "-sass", path).stdout
    for tool, listing in texts.items():
        document = Document(listing, Sass())
        findings, coverage, *_ = document.verdict(seconds=0)
        tally.instructions = coverage.checked
        tally.apart["instructions skipped"] += coverage.skipped
        for finding in findings:
            tally.count_finding(finding, document.lines, f"{path.name} ({tool})")
    return tally


def is_flagged(function: SassFunction) -> bool:
    rules = (rule for rule in HAZARD_RULES if rule.severity <= Severity.WARNING)
    return any(finding for rule in rules for finding in rule.findings(function))


def plant_in_cubin(path: Path, chip: str, seed: str) -> Tally:
    tally, source = Tally(), random.Random(f"{seed} {path.name}")
    functions = [
        each
        for each in listings.kernels_of(listings.listing_of(path, chip))
        if len(each.instructions) <= _LONGEST_MUTATED
    ]
    for function in source.sample(functions, min(len(functions), _MUTATED_KERNELS)):
        if is_flagged(function):
            tally.apart["kernels with a finding of their own"] += 1
            continue
        mutator = Mutator(function, source)
        for kind in KINDS:
            for mutation in mutator.mutations(kind):
                found, line = is_flagged(mutation.function), function.instructions[mutation.place]
                tally.count(f"{kind}: all", found, "", "", is_miss=False)
                if mutation.witness:
                    name = line.statement.name if line.statement else ""
                    tally.count(
                        f"{kind}: certain, {mutation.witness.reach}", found, name, f"{path.name}:{line.number + 1}"
                    )
    return tally
