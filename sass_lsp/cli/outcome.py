"""Checking and fixing one file, with a result that is small enough to pass between processes."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from sass_lsp.cli import cubin, rewrite
from sass_lsp.cli.inputs import Input, Loaded, Refused, load
from sass_lsp.cli.parallel import in_order
from sass_lsp.core.findings import Finding
from sass_lsp.features import fixes
from sass_lsp.workspace.document import Document, split_lines

# In a shorter file, what each process must parse and load again outweighs what it takes over.
_FEWEST_SHARED_LINES = 100_000


class Fixing(Enum):
    NONE = auto()
    WRITE = auto()
    PREVIEW = auto()


class Job(NamedTuple):
    chip: str | None
    fixing: Fixing
    processes: int = 1  # for the kernels of one file
    seconds: float | None = None  # of processor time for one file, if not by its size; 0 is no limit


@dataclass
class Outcome:
    path: str
    is_checked: bool = False
    findings: Sequence[Finding] = ()
    lines: dict[int, str] = field(default_factory=dict)  # those that the findings point to
    places: dict[int, cubin.Place] = field(default_factory=dict)  # of the same lines, in a cubin
    complaint: str = ""
    fixed: int = 0
    patch: bytes = b""

    def take(self, findings: Sequence[Finding], lines: Sequence[str], is_binary: bool) -> None:
        numbers = {
            span.line for finding in findings for span in (finding.span, *(each.span for each in finding.related))
        }
        self.is_checked, self.findings, self.lines = True, findings, {number: lines[number] for number in numbers}
        if is_binary and findings:
            places = cubin.places_of(lines)
            self.findings = [cubin.by_address(finding, places) for finding in findings]
            self.places = {number: places[number] for number in numbers}


def _loaded(item: Input, chip: str | None) -> tuple[Outcome, Loaded | None]:
    try:
        return Outcome(item.shown), load(item, chip)
    except Refused as refusal:
        return Outcome(item.shown, complaint=str(refusal)), None


def check_file(job: Job, item: Input) -> Outcome:
    started = time.process_time()
    outcome, loaded = _loaded(item, job.chip)
    if loaded is None:
        return outcome
    document = loaded.open(job.chip)
    outcome.take(_findings(document, job, started), document.lines, loaded.is_binary)
    count, origins = (0, []) if job.fixing is Fixing.NONE or loaded.is_binary else fixes.apply_certain(document)
    if count:
        data = rewrite.with_lines(loaded.data, document.lines, origins)
        if job.fixing is Fixing.PREVIEW:
            outcome.fixed, outcome.patch = count, rewrite.diff(item.shown, loaded.data, data)
            return outcome
        try:
            rewrite.replace_file(item.name, data)
        except OSError as error:
            outcome.complaint = f"{item.shown}: not fixed, and left as it was: {error.strerror}"
        else:
            outcome.fixed = count
            outcome.take(document.findings(), document.lines, is_binary=False)
    return outcome


def _findings(document: Document, job: Job, started: float) -> list[Finding]:
    budget = document.budget(job.seconds, time.process_time() - started)
    regions = document.regions(budget)
    processes = job.processes if len(document.lines) >= _FEWEST_SHARED_LINES else 1
    work = partial(document.findings_in, budget)
    return document.conclude(regions, in_order(work, regions, processes, "kernel"))


def check_via_lsp(job: Job, items: Sequence[Input]) -> Iterator[Outcome]:
    from sass_lsp.server.client import Opened, ServerDied, published_findings  # half a second

    pairs = [_loaded(item, job.chip) for item in items]
    files = [(outcome, loaded) for outcome, loaded in pairs if loaded]
    try:
        published = published_findings([Opened(file.path, file.language.id, file.text) for _, file in files], job.chip)
    except ServerDied as error:
        return iter([Outcome("", complaint=str(error))])
    for (outcome, file), findings in zip(files, published, strict=True):
        outcome.take(findings, split_lines(file.text), file.is_binary)
    return (outcome for outcome, _ in pairs)
