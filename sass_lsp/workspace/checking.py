"""One check of a whole file, a region at a time, within the file's budget."""

import logging
from collections.abc import Hashable, Iterable, Sequence

from sass_lsp.base import comments
from sass_lsp.base.coverage import Coverage, Verdict
from sass_lsp.base.files import FileAccess
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.base.limits import OVER_LIMIT, Budget, OutOfBudget, OverLimit, Work, spend
from sass_lsp.base.rules import INTERNAL_ERROR
from sass_lsp.isa.frontend import Frontend, Region

# Of the checker. They cannot be silenced.
FAILURES = {
    INTERNAL_ERROR: "sass-lsp failed in one rule or one kernel, which is unchecked. Its log has the traceback.",
    OVER_LIMIT: "The file is past a limit on work or size, which the message names. What it covers is unchecked.",
}

_LEAST_UNITS, _LEAST_CHARACTERS, _UNITS_A_FURTHER_CHARACTER = 8_000_000, 5_000_000, 6
_UNITS_A_REGION = 100

_log = logging.getLogger(__name__)

# By a region's lines and context, where it started and its verdict.
Verdicts = dict[tuple[tuple[str, ...], Hashable], tuple[int, Verdict]]


def budget_for(characters: int, seconds: float | None = None, seconds_spent: float = 0) -> Budget:
    """Work by the file's size, unless a limit of processor time is asked for. 0 seconds are no limit."""
    if seconds is None:
        return Budget(_LEAST_UNITS + _UNITS_A_FURTHER_CHARACTER * max(0, characters - _LEAST_CHARACTERS))
    return Budget(seconds=seconds, seconds_spent=seconds_spent) if seconds else Budget()


class Check:
    def __init__(self, frontend: Frontend, files: FileAccess, budget: Budget, known: Verdicts | None) -> None:
        """`known` are the verdicts that the document keeps between its checks, if it does."""
        self._frontend, self._files, self._budget, self._known = frontend, files, budget, known
        self._allowance, self._out_of_turn = budget.unspent(), budget.unspent()
        self.regions: Sequence[Region] = ()

    def cut(self, lines: Sequence[str]) -> None:
        """If the file cannot be cut, its one region has the failure for a context, which `verdict_on` reports."""
        try:
            with self._budget.unspent().metered():
                self.regions = self._frontend.regions()
        except Exception as error:
            self.regions = [Region(0, tuple(lines), error)]

    def cancel(self) -> None:
        """From another thread. It stops the region that is being checked."""
        self._budget.cancel()
        self._out_of_turn.cancel()

    def remembered(self, region: Region) -> Verdict | None:
        entry = self._known.get((region.lines, region.context)) if self._known else None
        if entry is None or not self._files.are_current(entry[1].includes):
            return None
        return entry[1] if entry[0] == region.start else entry[1].moved(region.start - entry[0])

    def verdict_on(self, number: int, is_out_of_turn: bool = False) -> Verdict:
        """It may run in another thread or process. But for those out of turn, the regions come in rising order."""
        region, work = self.regions[number], Work()
        if verdict := self.remembered(region):
            return verdict
        try:
            if isinstance(region.context, Exception):
                raise region.context
            with (self._out_of_turn if is_out_of_turn else self._budget).metered() as work:
                spend(_UNITS_A_REGION)
                verdict = self._frontend.check(region)
        except (OverLimit, MemoryError, RecursionError) as error:
            return _over_limit(region, error)._replace(work=work)
        except Exception as error:
            _log.exception("checking the code from line %d on failed", region.start + 1)
            message = f"The {len(region.lines)} lines from here on are not checked: sass-lsp failed with {error!r}."
            verdict = _failed(region, Finding(INTERNAL_ERROR, Severity.WARNING, region.head, message))
        verdict = verdict._replace(work=work)
        if self._known is not None:
            self._known[region.lines, region.context] = (region.start, verdict)
        return verdict

    def settled(self, by_region: Iterable[Verdict]) -> list[Verdict]:
        """As if one process had checked every region in turn, with nothing remembered.

        Each process, and a check that remembers, has spent no more than that, and so has got at least as far.
        """
        verdicts, allowance = list(by_region), self._allowance
        if self._known is not None:
            present = {(region.lines, region.context) for region in self.regions}
            for key in self._known.keys() - present:
                del self._known[key]
        if allowance.surely_covers(verdict.work for verdict in verdicts):
            return verdicts
        for number, verdict in enumerate(verdicts):
            try:
                allowance.charge(verdict.work)
            except OutOfBudget as error:
                is_failed = any(finding.help == error.remedy for finding in verdict.findings[:1])
                verdicts[number] = verdict if is_failed else _over_limit(self.regions[number], error)
        return verdicts


def _over_limit(region: Region, error: Exception) -> Verdict:
    reason, remedy = (
        (error, error.remedy) if isinstance(error, OverLimit) else ("it is too large or too deeply nested", "")
    )
    message = f"This is not checked: {reason}."
    return _failed(region, Finding(OVER_LIMIT, Severity.WARNING, region.head, message, help=remedy, once_per_file=True))


def _failed(region: Region, failure: Finding) -> Verdict:
    """There is no budget left to parse it, so its instructions are counted roughly."""
    return Verdict([failure], Coverage(skipped=sum(map(comments.is_instruction, filter(None, region.lines)))))
