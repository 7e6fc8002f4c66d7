"""A file's text, kept in step with its edits, and the verdict on each of its regions."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from sass_lsp.base.coverage import Coverage, Hole, Verdict
from sass_lsp.base.files import FileAccess, Revision
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.limits import OVER_LIMIT, Budget, OverLimit
from sass_lsp.base.line_kinds import LineKinds
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.rules import INTERNAL_ERROR
from sass_lsp.base.text import split_lines, with_plain_spaces
from sass_lsp.isa.frontend import Environment, Language, Region, Setup
from sass_lsp.workspace import bad_comment, comments, skipped_code
from sass_lsp.workspace.confinement import roots_of
from sass_lsp.workspace.project import NO_PROJECT, Project

# Of the checker. They cannot be silenced.
FAILURES = {
    INTERNAL_ERROR: "sass-lsp failed in one rule or one kernel, which is unchecked. Its log has the traceback.",
    OVER_LIMIT: "The file is past a limit on time or size, which the message names. What it covers is unchecked.",
}
MAX_FINDINGS = 20_000
_LEAST_SECONDS, _LEAST_MEGABYTES, _SECONDS_A_FURTHER_MEGABYTE = 7, 5, 6

_CHARTS_KEPT = 4
_LINE_NUMBER = re.compile(r"\blines? \d")

_log = logging.getLogger(__name__)


class Document:
    def __init__(
        self,
        text: str,
        language: Language,
        chip: str | None = None,
        project: Project = NO_PROJECT,
        path: Path | None = None,
        environment: Environment | None = None,
    ) -> None:
        self.lines = split_lines(text)
        self._plain_lines = list(self.lines) if text.isascii() else list(map(with_plain_spaces, self.lines))
        self.language, self.path = language, path
        self.environment = environment or Environment(FileAccess(roots_of(path) if path else ()))
        self.includes: Sequence[Revision] = ()  # as of the last check
        self._characters = sum(map(len, self.lines))
        self._comment_lines = LineKinds(self.lines, lambda line: comments.MARK in line)
        self._setup: Setup | None = None
        self.configure(chip, project)

    def configure(self, chip: str | None, project: Project) -> None:
        """A chip of another ISA is meant for other files."""
        self._chosen_chip, self._project = chip, project
        settings = comments.settings_in(self.lines, self._comment_lines.numbers_of(True))
        commented = [setting.value for setting in settings if setting.key == "arch"]
        default = project.chip_for(self.path) if self.path else None
        own = self.language.chips
        setup = Setup(
            next((name for name in (chip, *commented) if name in own), None),
            default if default in own else None,
            self.path,
            self.environment,
        )
        if setup != self._setup or self.is_outdated():
            self._setup, self.frontend = setup, self.language.open(self._plain_lines, setup)
            self._checked: dict[tuple[tuple[str, ...], Hashable], tuple[int, Verdict]] = {}
            self.chart = lru_cache(_CHARTS_KEPT)(self.frontend.chart)

    def is_outdated(self) -> bool:
        """Whether an included file has changed since the last check."""
        return not self.environment.files.are_current(self.includes)

    def chip_at(self, line: int) -> tuple[str, str]:
        """The chip, and where its name comes from."""
        assert self._setup
        name, is_stated = self.frontend.chip_at(line)
        if self._setup.chip:
            return name, "choice" if self._setup.chip == self._chosen_chip else "comment"
        return name, "header" if is_stated else "settings" if self._setup.default_chip else "guess"

    def clamp(self, point: Point) -> Point:
        if point.line >= len(self.lines):
            return Point(len(self.lines) - 1, len(self.lines[-1]))
        return Point(point.line, min(point.column, len(self.lines[point.line])))

    def edit(self, start: Point, end: Point, text: str) -> None:
        start, end = sorted((self.clamp(start), self.clamp(end)))
        added = split_lines(self.lines[start.line][: start.column] + text + self.lines[end.line][end.column :])
        removed = self.lines[start.line : end.line + 1]
        touches_comment = any(comments.MARK in line for line in (*removed, *added))
        self._characters += sum(map(len, added)) - sum(map(len, removed))
        self.lines[start.line : end.line + 1] = added
        self._plain_lines[start.line : end.line + 1] = map(with_plain_spaces, added)
        for view in (self.frontend, self._comment_lines):
            view.lines_replaced(start.line, len(removed), len(added))
        if touches_comment:
            self.configure(self._chosen_chip, self._project)

    def verdict(self) -> Verdict:
        budget = self.budget()
        regions = self.regions(budget)
        return self.conclude(regions, map(partial(self.verdict_on, budget), regions))

    def findings(self) -> list[Finding]:
        return list(self.verdict().findings)

    def regions(self, budget: Budget) -> list[Region]:
        """If the file cannot be cut, its one region has the failure for a context, which `verdict_on` reports."""
        try:
            with budget:
                return self.frontend.regions()
        except Exception as error:
            return [Region(0, tuple(self.lines), error)]

    def remembered(self, region: Region) -> Verdict | None:
        start, verdict = self._checked.get((region.lines, region.context), (0, None))
        if verdict is None or not self.environment.files.are_current(verdict.includes):
            return None
        if start == region.start:
            return verdict
        # A finding that names other lines cannot just be moved.
        findings = verdict.findings
        if any(each.related or each.fix or _LINE_NUMBER.search(f"{each.message} {each.help}") for each in findings):
            return None

        def moved(span: Span) -> Span:
            return span._replace(line=span.line + region.start - start)

        return verdict._replace(
            findings=[replace(each, span=moved(each.span)) for each in findings],
            holes=[each._replace(span=moved(each.span)) for each in verdict.holes],
        )

    def budget(self, seconds: float | None = None, spent: float = 0) -> Budget:
        """For one check of the whole file. `spent` is what reading it has taken."""
        if seconds is None:
            further = max(0, self._characters / 1e6 - _LEAST_MEGABYTES)
            seconds = _LEAST_SECONDS + _SECONDS_A_FURTHER_MEGABYTE * further
        return Budget(seconds or math.inf, spent)

    def verdict_on(self, budget: Budget, region: Region) -> Verdict:
        """It may run in another thread."""
        frontend, checked, verdict = self.frontend, self._checked, self.remembered(region)
        if verdict is not None:
            return verdict
        try:
            if isinstance(region.context, Exception):
                raise region.context
            with budget:
                verdict = frontend.check(region)
        except (OverLimit, MemoryError, RecursionError) as error:
            reason = error if isinstance(error, OverLimit) else "it is too large or too deeply nested"
            message = f"This is not checked: {reason}."
            remedy = error.remedy if isinstance(error, OverLimit) else ""
            failure = Finding(OVER_LIMIT, Severity.WARNING, region.head, message, help=remedy, once_per_file=True)
            return self._failed(region, failure)
        except Exception as error:
            _log.exception("checking the code from line %d on failed", region.start + 1)
            message = f"The {len(region.lines)} lines from here on are not checked: sass-lsp failed with {error!r}."
            verdict = self._failed(region, Finding(INTERNAL_ERROR, Severity.WARNING, region.head, message))
        checked[region.lines, region.context] = (region.start, verdict)
        return verdict

    def _failed(self, region: Region, failure: Finding) -> Verdict:
        """There is no time left to parse it, so its instructions are counted roughly."""
        return Verdict([failure], Coverage(skipped=sum(map(comments.is_instruction, region.lines))))

    def conclude(self, regions: Sequence[Region], by_region: Iterable[Verdict], holes: Sequence[Hole] = ()) -> Verdict:
        """The verdict on the whole file. Its holes, with these further ones, are among its findings."""
        verdicts = list(by_region)
        self._checked = {
            (region.lines, region.context): (region.start, verdict)
            for region, verdict in zip(regions, verdicts, strict=True)
            if not (verdict.findings and verdict.findings[0].code == OVER_LIMIT)
        }
        includes = tuple(dict.fromkeys(revision for verdict in verdicts for revision in verdict.includes))
        if includes != self.includes:
            self.includes = includes
            self.chart.cache_clear()
        found = [finding for verdict in verdicts for finding in verdict.findings]
        shown = self._shown(found, [*holes, *(hole for verdict in verdicts for hole in verdict.holes)])
        return Verdict(shown, Coverage.total(verdict.coverage for verdict in verdicts), includes=includes)

    def _shown(self, found: list[Finding], holes: Iterable[Hole]) -> list[Finding]:
        """In the order of the text, as the comments and the project want them, and each general remark only once."""
        commented = self._comment_lines.numbers_of(True)
        settings = list(comments.settings_in(self.lines, commented))
        found += bad_comment.check.findings(bad_comment.Comments(settings, self.language))
        for number in commented[comments.MAX_COMMENTS :][:1]:
            message = f"Only the first {comments.MAX_COMMENTS:,} {comments.MARK} comments are read."
            found.append(Finding(OVER_LIMIT, Severity.WARNING, Span(number, 0, len(self.lines[number])), message))
        ignored: dict[str, set[int]] = defaultdict(set)
        for code, lines in {(each.value, each.lines) for each in settings if each.key in ("ignore", "ignore-file")}:
            ignored[code].update(lines if code not in FAILURES else ())
        # Before they are merged, or a comment on one hole would hide all that have its cause.
        found += skipped_code.check.findings(h for h in holes if h.span.line not in ignored[skipped_code.check.code])
        said, kept = set(), []
        for finding in sorted(found, key=lambda each: each.span):
            severity = self._project.severities.get(finding.code, finding.severity)
            if severity and finding.message not in said and finding.span.line not in ignored[finding.code]:
                kept.append(finding if severity is finding.severity else replace(finding, severity=severity))
                said.update([finding.message] * finding.once_per_file)
        if len(kept) > MAX_FINDINGS:
            message = (
                f"Only the first {MAX_FINDINGS:,} findings are shown, of {len(kept):,}. Is this {self.language.title}?"
            )
            kept[MAX_FINDINGS:] = [Finding(OVER_LIMIT, Severity.WARNING, kept[MAX_FINDINGS].span, message)]
        return kept
