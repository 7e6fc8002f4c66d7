"""Checking and fixing one file, with a result that is small enough to pass between processes."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.coverage import Coverage, Hole, Verdict
from sass_lsp.base.files import FileAccess, real_path
from sass_lsp.base.findings import Finding
from sass_lsp.base.locations import Span
from sass_lsp.base.text import split_lines
from sass_lsp.cli import rewrite
from sass_lsp.cli.inputs import Input, Loaded, Refused, load
from sass_lsp.cli.parallel import in_order
from sass_lsp.formats import cubin
from sass_lsp.ide import fixes
from sass_lsp.isa.frontend import Environment
from sass_lsp.workspace import comments
from sass_lsp.workspace.document import Document

# In a shorter file, what each process must parse and load again outweighs what it takes over.
_FEWEST_SHARED_LINES = 100_000
_NO_CODE = Hole(Span(0, 0, 0), "There is no code here.", "see whether the command that wrote it has failed")


class Fixing(Enum):
    NONE = auto()
    WRITE = auto()
    PREVIEW = auto()


class Job(NamedTuple):
    chip: str | None
    fixing: Fixing
    environment: Environment
    processes: int = 1  # for the kernels of one file
    seconds: float | None = None  # of processor time for one file, if not by its size; 0 is no limit


class Rewrite(NamedTuple):
    """Workers only propose it. The main process writes, so that nothing is written once it has been stopped."""

    before: bytes
    after: bytes
    files: FileAccess
    outcome: "Outcome"  # if it is written


@dataclass
class Outcome:
    path: str
    is_checked: bool = False
    findings: Sequence[Finding] = ()
    coverage: Coverage = field(default_factory=Coverage)
    included: frozenset[Path] = frozenset()  # real paths
    lines: dict[int, str] = field(default_factory=dict)  # those that the findings point to
    included_lines: dict[tuple[Path, int], str] = field(default_factory=dict)  # the same, in other files
    places: dict[int, cubin.Place] = field(default_factory=dict)  # of the same lines, in a cubin
    complaint: str = ""
    fixed: int = 0
    patch: bytes = b""
    rewrite: Rewrite | None = None

    def take(
        self, verdict: Verdict, lines: Sequence[str], files: FileAccess, places: Sequence[cubin.Place] = ()
    ) -> None:
        """`places` are by line, for a cubin."""
        findings, self.coverage = verdict.findings, verdict.coverage
        self.included = frozenset(real_path(revision.path) for revision in verdict.includes)
        spans = (
            span for each in findings for span in (each.span, *(note.span for note in each.related if not note.path))
        )
        numbers = sorted({span.line for span in spans})
        self.is_checked, self.findings, self.lines = True, findings, {number: lines[number] for number in numbers}
        wanted = {(each.place.path, each.place.span.line) for each in findings if each.place}
        wanted |= {(note.path, note.span.line) for each in findings for note in each.related if note.path}
        texts = {path: files.read(path) for path in {path for path, _ in wanted}}
        included = {path: split_lines(text) if isinstance(text, str) else [] for path, text in texts.items()}
        self.included_lines = {(path, number): "".join(included[path][number : number + 1]) for path, number in wanted}
        if places:
            self.findings = [replace(finding, fix=None) for finding in findings]
            self.places = {number: places[number] for number in numbers}


def _loaded(item: Input, job: Job, may_pack: bool = False) -> tuple[Outcome, Loaded | None]:
    try:
        return Outcome(item.shown), load(item, job.chip, job.environment, may_pack)
    except Refused as refusal:
        return Outcome(item.shown, complaint=str(refusal)), None


def check_file(job: Job, item: Input) -> Outcome:
    started = time.process_time()
    outcome, loaded = _loaded(item, job, may_pack=job.fixing is Fixing.NONE)
    if loaded is None:
        return outcome
    document = loaded.open(job.chip)
    _check_into(outcome, document, job, item, loaded.is_binary, started)
    count, origins = (0, []) if job.fixing is Fixing.NONE or loaded.is_binary else fixes.apply_certain(document)
    if count:
        data = rewrite.with_lines(loaded.data, document.lines, origins)
        if job.fixing is Fixing.PREVIEW:
            outcome.fixed, outcome.patch = count, rewrite.diff(item.shown, loaded.data, data)
        else:
            outcome.rewrite = Rewrite(loaded.data, data, loaded.environment.files, Outcome(item.shown, fixed=count))
            outcome.rewrite.outcome.take(document.verdict(job.seconds), document.lines, document.environment.files)
    return outcome


def written(outcome: Outcome) -> Outcome:
    """What is left to report once the file has its fixes."""
    proposed, outcome.rewrite = outcome.rewrite, None
    if proposed is None:
        return outcome
    try:
        rewrite.replace_file(outcome.path, proposed.before, proposed.after, proposed.files)
    except rewrite.NotWritten as reason:
        outcome.complaint = f"{outcome.path}: not fixed, and left as it was: {reason}"
        return outcome
    return proposed.outcome


def _check_into(outcome: Outcome, document: Document, job: Job, item: Input, is_binary: bool, started: float) -> None:
    check = document.check(job.seconds, time.process_time() - started)
    processes = job.processes if len(document.lines) >= _FEWEST_SHARED_LINES else 1
    verdicts = check.settled(in_order(check.verdict_on, range(len(check.regions)), processes, "kernel"))
    is_silent = not any(each.findings or each.holes or each.coverage.kernels for each in verdicts)
    holes = [_NO_CODE] if is_silent and _lacks_code(item, document.lines) else []
    places = cubin.places_of(document.lines) if is_binary and any(v.findings or v.holes for v in verdicts) else []
    word: Callable[[str], str] = partial(cubin.by_address, places=places) if places else str
    outcome.take(document.conclude(verdicts, holes, word), document.lines, document.environment.files, places)


def _lacks_code(item: Input, lines: Sequence[str]) -> bool:
    """Of a text without instructions. A file may rightly hold only data or symbols; what is piped in should not."""
    return item.name == "-" or not any(map(comments.is_code, lines))


def check_via_lsp(job: Job, items: Sequence[Input]) -> Iterator[Outcome]:
    from sass_lsp.server.client import Opened, ServerDied, published_verdicts  # half a second

    loads = [(item, *_loaded(item, job)) for item in items]
    files = [(item, outcome, loaded) for item, outcome, loaded in loads if loaded]
    opened = [Opened(file.path, file.language.id, file.text, file.environment.files.roots) for _, _, file in files]
    try:
        published = published_verdicts(opened, job.chip)
    except ServerDied as error:
        return iter([Outcome("", complaint=str(error))])
    for (item, outcome, file), verdict in zip(files, published, strict=True):
        # An editor is not told that a new file is empty, and it has no cubin, whose findings are placed by address.
        if not (verdict.findings or verdict.coverage.kernels) or file.is_binary:
            _check_into(outcome, file.open(job.chip), job, item, file.is_binary, time.process_time())
        else:
            outcome.take(verdict, split_lines(file.text), file.environment.files)
    return (outcome for _, outcome, _ in loads)
