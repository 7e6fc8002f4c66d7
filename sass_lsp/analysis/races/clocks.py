"""What each warp knows to have ended in each other warp (vector clocks, with a column for each counter and warp).

warp 0: ds_write    ticket 1 on lgkmcnt
        s_barrier   it passes on that 0 have been waited for
warp 1: s_barrier
        ds_read     it knows of 0, which is less than the ticket: the write may not have ended
"""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np

from sass_lsp.analysis.races.findings import Chance
from sass_lsp.analysis.values import Mask

Clock: TypeAlias = Any  # by counter and warp

ISSUE = ""  # the counter on which an operation ends as soon as it is issued
FENCED = "fenced"  # how far the asynchronous proxy has been made to see ISSUE
_MOST_PENDING = 1 << 30


class Clocks:
    def __init__(self, warps: int, counters: Iterable[str]) -> None:
        self._rows = {name: row for row, name in enumerate(dict.fromkeys((ISSUE, FENCED, *counters)))}
        self._own = np.arange(warps)
        self._issued = np.zeros((len(self._rows), warps), np.int64)
        self._ended = self._issued.copy()
        self._limits = np.full((len(self._rows), 1), _MOST_PENDING)
        self._marks: dict[tuple[str, Hashable], Any] = {}
        self._history: list[tuple[Mask, int, str | None, Clock]] = []
        self._known = np.zeros((warps, len(self._rows), warps), np.int64)  # by the warp that knows it
        self._phases: list[dict[int, int]] = [{} for _ in range(warps)]  # by mbarrier, how many are known to be over

    def ticket(self, counter: str) -> Any:
        """By warp, for an operation that starts now."""
        return self._issued[self._rows[ISSUE if counter == FENCED else counter]] + 1

    def count(self, warps: Mask, counter: str, most: int, mark: Hashable) -> None:
        row = self._rows[counter]
        self._issued[row] += warps
        if most:
            self._limits[row] = most
        if mark is not None:
            self._marks[counter, mark] = np.where(warps, self._issued[row], self._marks.get((counter, mark), 0))

    def wait(self, warps: Mask, counter: str, pending: int = 0, mark: Hashable = None) -> None:
        row = self._rows[counter]
        reached = self._issued[row] - pending if mark is None else self._marks.get((counter, mark), 0)
        np.maximum(self._ended[row], reached * warps, out=self._ended[row])

    def note(self, warps: Mask, instruction: int, counter: str | None) -> None:
        """A wait for that counter, or else an arrival."""
        self._history.append((warps, instruction, counter, self._issued.copy()))

    def last_chance(self, counter: str, ticket: Any, warp: int, seen_by: int, is_wait: bool) -> Chance | None:
        row = self._rows[counter]
        for warps, instruction, own, issued in reversed(self._history):
            is_seen = warp == seen_by or issued[0, warp] < self._known[seen_by, 0, warp]
            if warps[warp] and own == (counter if is_wait else None) and is_seen:
                younger = int(issued[row, warp] - ticket[warp])
                return Chance(instruction, counter, younger) if younger >= 0 else None
        return None

    def younger(self, counter: str, ticket: Any, warp: int) -> int:
        return int(self._issued[self._rows[counter], warp] - ticket[warp])

    def ended_for_all(self, warps: Mask) -> dict[str, Any]:
        """By counter and warp, how far each of these knows it to have come."""
        self._settle()
        return dict(zip(self._rows, self._known[warps].min(axis=0), strict=True))

    def end_all(self, warps: Mask, counters: Iterable[str] | None = None) -> None:
        for counter in list(self._rows)[2:] if counters is None else counters:
            self.count(warps, counter, 0, None)  # a group may be open
            self.wait(warps, counter)

    def _settle(self) -> None:
        """A counter cannot run over."""
        self._known[self._own, 2:, self._own] = np.maximum(self._ended, self._issued - self._limits)[2:].T

    def _tick(self, warps: Mask) -> None:
        self._issued[0] += warps
        self._known[self._own, 0, self._own] = self._issued[0]

    def fence(self, warps: Mask) -> None:
        self._tick(warps)
        self._known[warps, 1] = self._known[warps, 0]

    def release(self, warps: Mask, after: str = "") -> tuple[Clock, dict[int, int]]:
        """All that these warps know. With `after`, as of when their operations on that counter have ended."""
        self._tick(warps)
        self._settle()
        clock = self._known[warps].max(axis=0)
        if after:
            self.count(warps, after, 0, None)
            clock[self._rows[after], warps] = self._issued[self._rows[after], warps]
        phases = [self._phases[warp] for warp in warps.nonzero()[0]] if any(self._phases) else []
        return clock, _latest(phases)

    def acquire(self, warps: Mask, clock: Clock, phases: dict[int, int]) -> None:
        self._known[warps] = np.maximum(self._known[warps], clock)
        self._ended = np.maximum(self._ended, self._known[self._own, :, self._own].T)
        for warp in warps.nonzero()[0] if phases else ():
            self._phases[warp] = _latest([self._phases[warp], phases])

    def has_ended(self, counter: str, ticket: Any) -> Mask:
        """By the warp that looks, and the warp whose operation it is."""
        self._settle()
        return self._known[:, self._rows[counter]] >= ticket

    def has_seen_phase(self, mbarrier: int, phase: int) -> Mask:
        return np.array([[own.get(mbarrier, 0) > phase] * len(self._phases) for own in self._phases])


def _latest(phases: list[dict[int, int]]) -> dict[int, int]:
    return {key: max(each.get(key, 0) for each in phases) for key in set().union(*phases)}


def joined(
    one: tuple[Clock, dict[int, int]] | None, other: tuple[Clock, dict[int, int]]
) -> tuple[Clock, dict[int, int]]:
    return other if one is None else (np.maximum(one[0], other[0]), _latest([one[1], other[1]]))
