"""Bounds the work on one file, so that no input can keep the checker busy or exhaust its memory.

Work is counted in units of about a microsecond. The count follows from the text alone, so a file gets the same verdict
on any machine, with any number of processes, and whatever the caches hold. Hence a cached function spends nothing:
its caller pays for it with `spend_once`, under a key of strings, numbers and tuples. An object that hashes by identity,
such as a table, is another key in each process.
"""

import math
import threading
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from operator import add

from sass_lsp.base.wording import counted

OVER_LIMIT = "over-limit"

# Sets of pending operations are integers, and each block keeps some.
_MOST_OPERATIONS, _MOST_OPERATIONS_TIMES_BLOCKS = 80_000, 400_000_000
_UNITS_BETWEEN_LOOKS = 2000


class OverLimit(Exception):
    """The text completes "This is not checked: ..."."""

    remedy = ""


class OutOfBudget(OverLimit):
    remedy = "sass-lsp check --time-limit 0 takes as long as it needs"


@dataclass
class Work:
    """What checking one region took."""

    units: int = 0
    units_apart: int = 0
    shared: dict[int, int] = field(default_factory=dict)  # by a digest of its key, what a file pays for only once

    @cached_property
    def shared_units(self) -> int:
        return sum(self.shared.values())


class Budget:
    """So many units of work, or else so many seconds of processor time."""

    def __init__(self, units: float = math.inf, seconds: float = math.inf, seconds_spent: float = 0) -> None:
        self._units, self._seconds, self._seconds_spent = units, seconds, seconds_spent
        self._spent = self._spent_apart = self._next_look = 0
        self._paid: set[int] = set()
        self._work, self._started = Work(), 0.0

    def unspent(self) -> "Budget":
        return Budget(self._units)

    def cancel(self) -> None:
        """From another thread, when the result is no longer wanted."""
        self._units = -math.inf

    @contextmanager
    def metered(self) -> Iterator[Work]:
        self._work, self._started = Work(), time.thread_time()
        _current.budget = self
        try:
            self._look()
            yield self._work
        finally:
            _current.budget = None
            self._seconds_spent += time.thread_time() - self._started

    def surely_covers(self, works: Iterable[Work]) -> bool:
        """Even if nothing were shared."""
        return sum(max(work.units + work.shared_units, work.units_apart) for work in works) <= self._units

    def charge(self, work: Work) -> None:
        """For work that was metered elsewhere or earlier."""
        if self._spent <= self._units:
            self._spent += work.units + sum(map(work.shared.__getitem__, work.shared.keys() - self._paid))
            self._paid.update(work.shared)
            self._spent_apart += work.units_apart
        self._require_units()

    def _swap_accounts(self) -> None:
        self._spent, self._spent_apart, self._next_look = self._spent_apart, self._spent, 0
        self._work.units, self._work.units_apart = self._work.units_apart, self._work.units

    def _require_units(self) -> None:
        if max(self._spent, self._spent_apart) > self._units:
            raise OutOfBudget("the file is past the limit of work for its size")

    def _look(self) -> None:
        self._next_look = self._spent + _UNITS_BETWEEN_LOOKS
        self._require_units()
        if self._seconds < math.inf and self._seconds_spent + time.thread_time() - self._started > self._seconds:
            raise OutOfBudget(f"the file has taken its {self._seconds:.3g} s of processor time")


class _Current(threading.local):
    budget: Budget | None = None


_current = _Current()


@contextmanager
def counted_apart() -> Iterator[None]:
    """Against a limit of its own, as high as the other. It is not for work that is paid for once."""
    swap = _current.budget._swap_accounts if _current.budget else lambda: None
    swap()
    try:
        yield
    finally:
        swap()


def spend(units: int) -> None:
    if budget := _current.budget:
        budget._work.units += units
        budget._spent += units
        if budget._spent > budget._next_look:
            budget._look()


def spend_once(key: Hashable, units: int) -> None:
    """For a result that is cached by this key."""
    if budget := _current.budget:
        digest = hash(key) + units  # or of two prices for one key, a process would pay the one that it met first
        budget._work.shared[digest] = units
        if digest not in budget._paid:
            budget._paid.add(digest)
            budget._spent += units
            if budget._spent > budget._next_look:
                budget._look()


def spend_once_each(keys: Iterable[Hashable], units: int) -> None:
    spend_once_by_digest(dict.fromkeys(map(hash, keys), units))


def digest_of(key: Hashable) -> int:
    """It is its own hash, so `spend_once` takes it too."""
    return hash(hash(key))


def spend_once_by_digest(units: dict[int, int]) -> None:
    if budget := _current.budget:
        units = dict(zip(map(add, units, units.values()), units.values(), strict=True))  # as in `spend_once`
        budget._work.shared |= units
        budget._spent += sum(map(units.__getitem__, filterfalse(budget._paid.__contains__, units)))
        budget._paid.update(units)
        budget._look()


def require_room_for(operations: int, blocks: int) -> None:
    if operations > _MOST_OPERATIONS or operations * blocks > _MOST_OPERATIONS_TIMES_BLOCKS:
        raise OverLimit(f"{operations:,} pending operations in {counted(blocks, 'block')} are too many for one kernel")
