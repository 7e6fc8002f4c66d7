"""`sass-lsp check`"""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.coverage import Coverage
from sass_lsp.base.files import FileAccess, real_path
from sass_lsp.base.findings import Severity
from sass_lsp.base.refusal import Refused
from sass_lsp.base.wording import counted
from sass_lsp.cli import baseline, report, sarif
from sass_lsp.cli.one_file import check_file, check_via_lsp
from sass_lsp.cli.outcome import Fixing, Job, Outcome, written
from sass_lsp.cli.parallel import in_order
from sass_lsp.formats.binary import no_kernel_matches
from sass_lsp.workspace import skipped_code
from sass_lsp.workspace.checking import FAILURES
from sass_lsp.workspace.confinement import roots_of
from sass_lsp.workspace.includers import includers_of, is_for_including
from sass_lsp.workspace.inputs import Input, inputs_in

_LARGEST_FOR_ONE_PROCESS = 16 << 20  # bytes


class Request(NamedTuple):
    paths: Sequence[str]
    job: Job
    output_format: str
    fail_on: Severity
    via_lsp: bool = False
    only_assembly: bool = False  # files that are named are sifted like those in a folder
    baseline: str | None = None
    new_baseline: str | None = None


def run(request: Request) -> int:
    unreadable: list[OSError] = []
    found = {given: list(inputs_in(given, not request.only_assembly, unreadable)) for given in request.paths}
    items = list({item.name: item for each in found.values() for item in each}.values())
    items += _includers(items, request.job) if request.only_assembly else ()
    done, complaints = [], dict.fromkeys(f"{error.filename}: {error.strerror}" for error in unreadable)
    unselected, known = set[str](), baseline.Baseline(request.baseline) if request.baseline else None
    outcomes: Iterable[Outcome] = map(written, _as_their_includers_see_them(_outcomes(request, items)))
    outcomes = map(known.sift, outcomes) if known else outcomes  # a finding may be new for only one of its includers
    for outcome in outcomes if request.new_baseline else _without_repeats(outcomes):
        complaints[outcome.complaint] = None
        if outcome.is_unselected:
            unselected.add(outcome.path)
        if outcome.is_checked or outcome.complaint or outcome.places:
            done.append(outcome)
            if not request.new_baseline:
                _print(outcome, request)
    counted_paths = {outcome.path for outcome in done}
    for given, own in found.items() if not request.only_assembly else ():
        if not any(item.shown in counted_paths for item in own):
            is_by_choice = any(item.shown in unselected for item in own)
            reason = request.job.selection.why_none_in_folder() if is_by_choice else ""
            complaints[f"{given}: {reason or 'no GPU assembly in this folder, or all of it is excluded'}"] = None
    matched = {glob for outcome in done for glob in outcome.matched}
    if matched and (unmatched := [glob for glob in request.job.globs if glob not in matched]):
        complaints[no_kernel_matches(unmatched)] = None
    problems = list(filter(None, complaints))
    for problem in problems:
        report.complain(problem)
    findings = [finding for outcome in done for finding in outcome.findings]
    has_failed = bool(problems) or any(finding.code in FAILURES for finding in findings)
    if request.new_baseline:
        return _accept(request.new_baseline, done, request.job, has_failed)
    _conclude(done, problems, request, known.known if known else 0)
    if has_failed:
        return report.EXIT_TROUBLE
    return report.EXIT_FINDINGS if any(each.severity <= request.fail_on for each in findings) else report.EXIT_CLEAN


def _includers(items: Sequence[Input], job: Job) -> list[Input]:
    """A commit that changes only an included file may break those that include it."""
    named, found = {real_path(item.name) for item in items}, dict[Path, Input]()
    for path in filter(is_for_including, (Path(item.name) for item in items)):
        files = FileAccess((*roots_of(path), *job.environment.files.roots))
        found |= {real_path(each): Input(str(each), False) for each in includers_of(path, files)}
    return [item for path, item in found.items() if path not in named]


def _accept(path: str, outcomes: Sequence[Outcome], job: Job, has_failed: bool) -> int:
    if has_failed:
        raise Refused(
            f"{path}: not written, since some files could not be checked; run `check` without --write-baseline"
        )
    print(f"Wrote {counted(baseline.write(path, outcomes, job.selection), 'finding')} to {report.printable(path)}.")
    return report.EXIT_CLEAN


def _outcomes(request: Request, items: Sequence[Input]) -> Iterator[Outcome]:
    """Files such as `.inc` come last, and need no check of their own if another file has included them."""
    included: set[Path] = set()
    for outcome in _checked(request, [item for item in items if not is_for_including(Path(item.name))]):
        included |= outcome.included
        yield outcome
    later = {item: real_path(item.name) in included for item in items if is_for_including(Path(item.name))}
    yield from (Outcome(item.shown, is_checked=True) for item, is_included in later.items() if is_included)
    yield from _checked(request, [item for item, is_included in later.items() if not is_included])


def _checked(request: Request, items: Sequence[Input]) -> Iterator[Outcome]:
    job = request.job
    if request.via_lsp and items:
        outcomes: Iterable[Outcome] = check_via_lsp(job, items)
    else:
        outcomes = (
            each for is_large, own in groupby(items, _is_large) for each in _run_of(request, list(own), is_large)
        )
    return (part for outcome in outcomes for part in (outcome, *outcome.parts))


def _is_large(item: Input) -> bool:
    return os.path.isfile(item.name) and os.path.getsize(item.name) > _LARGEST_FOR_ONE_PROCESS


def _run_of(request: Request, items: Sequence[Input], is_large: bool) -> Iterable[Outcome]:
    """The processes share out the files, or the kernels of each."""
    job = request.job
    if is_large or len(items) == 1:
        return map(partial(check_file, job), items)
    processes = 1 if "-" in request.paths else job.processes  # only this process has the standard input
    again = partial(_file_work, job._replace(processes=1), items)
    return in_order(again(), range(len(items)), processes, "file", again=again)


def _file_work(job: Job, items: Sequence[Input]) -> Callable[[int], Outcome]:
    return lambda number: check_file(job, items[number])


def _without_repeats(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """A line that several files include is reported once."""
    seen: set[object] = set()
    for outcome in outcomes:
        if outcome.findings and not outcome.places:
            paths = {path: real_path(path or outcome.path) for path in {each.line[0] for each in outcome.findings}}
            keys = [(paths[each.line[0]], report.where("", each)[1], each.code) for each in outcome.findings]
            outcome.findings = [each for each, key in zip(outcome.findings, keys, strict=True) if key not in seen]
            seen.update(keys)
        yield outcome


def _as_their_includers_see_them(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Alone, an included file lacks its includer's symbols. What it then skips was checked through that file.

    Nor is it fixed: its includer may count a distance across it.
    """
    included: set[Path] = set()
    held: list[Outcome] = []
    for outcome in outcomes:
        included |= outcome.included - {real_path(outcome.path)} if outcome.included else set()
        skips = any(finding.code == skipped_code.check.code for finding in outcome.findings)
        if held or skips or outcome.rewrite or outcome.patch:
            held.append(outcome)
        else:
            yield outcome
    for outcome in held:
        if real_path(outcome.path) in included:
            outcome.findings = [finding for finding in outcome.findings if finding.code != skipped_code.check.code]
            outcome.coverage = outcome.coverage._replace(skipped=0)
            outcome.rewrite, outcome.patch, outcome.fixed = None, b"", 0
        yield outcome


def _print(outcome: Outcome, request: Request) -> None:
    if request.job.fixing is Fixing.PREVIEW:
        sys.stdout.buffer.write(outcome.patch)
    elif request.output_format == "text":
        for finding in outcome.findings:
            text = report.as_text(
                outcome.path, finding, outcome.lines, 0, outcome.places, outcome.included_lines, outcome.sources
            )
            print(text, end="\n\n")
    elif request.output_format == "github":
        for finding in outcome.findings:
            print(report.as_github(outcome.path, finding, outcome.places, outcome.sources))


def _conclude(outcomes: Sequence[Outcome], problems: Sequence[str], request: Request, known: int) -> None:
    if request.output_format == "json":
        records = (report.as_json(o.path, finding, 0, o.places, o.sources) for o in outcomes for finding in o.findings)
        print(json.dumps(list(records), indent=2))
    elif request.output_format == "sarif":
        print(json.dumps(sarif.log_of(outcomes, problems), indent=2))
    elif checked := sum(outcome.is_checked for outcome in outcomes):
        fixed, fixing = sum(outcome.fixed for outcome in outcomes), request.job.fixing
        kernels, instructions, skipped = Coverage.total(outcome.coverage for outcome in outcomes)
        files = (
            f"{counted(checked, 'file')}, {counted(kernels, 'kernel')}, {counted(instructions, 'instruction')} checked"
        )
        files += f"; {skipped:,} skipped" if skipped else ""
        fixes = f"{fixed} fix{'es' * (fixed != 1)}"
        severities = Counter(finding.severity for outcome in outcomes for finding in outcome.findings)
        tally = (
            ", ".join(counted(severities[each], _NOUNS.get(each, each.label)) for each in sorted(severities))
            or "no findings"
        )
        tally += f", besides {known:,} in the baseline" if known else ""
        if fixing is Fixing.PREVIEW:
            print(f"{files}: {tally}; --fix would apply {fixes}.", file=sys.stderr)
        else:
            print(f"{files}{f', {fixes} applied' * (fixing is Fixing.WRITE)}: {tally}.")


_NOUNS = {Severity.INFORMATION: "note"}
