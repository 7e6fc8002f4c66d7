"""Bounds the work on one file, so that no input can keep the checker busy or exhaust its memory."""

import math
import threading
import time
from types import TracebackType

from sass_lsp.base.wording import counted

OVER_LIMIT = "over-limit"
# Sets of pending operations are integers, and each block keeps some.
_MOST_OPERATIONS, _MOST_OPERATIONS_TIMES_BLOCKS = 80_000, 400_000_000
_TICKS_BETWEEN_LOOKS = 32


class OverLimit(Exception):
    """Its text completes "This is not checked: ..."."""

    remedy = ""


class _OutOfTime(OverLimit):
    remedy = "sass-lsp check --time-limit 0 takes as long as it needs"


class _Current(threading.local):
    budget: "Budget | None" = None


_current = _Current()


class Budget:
    """CPU time, which each `with` block draws on. Long loops call `tick`."""

    def __init__(self, seconds: float, spent: float = 0) -> None:
        self._granted, self._left = seconds, seconds - spent
        self._started, self._started_by_the_wall, self._ticks = 0.0, 0.0, 0

    def cancel(self) -> None:
        """From another thread, when the result is no longer wanted."""
        self._left = -math.inf

    def __enter__(self) -> None:
        self._started_by_the_wall, self._started = time.monotonic(), time.thread_time()
        self._look()
        _current.budget = self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        _current.budget = None
        self._left -= time.thread_time() - self._started

    def _look(self) -> None:
        # The wall clock is never behind, and reading it takes no system call.
        may_be_over = time.monotonic() - self._started_by_the_wall >= self._left
        if may_be_over and time.thread_time() - self._started > self._left:
            raise _OutOfTime(f"the file has taken its {self._granted:.3g} s of processor time")


def tick() -> None:
    if budget := _current.budget:
        budget._ticks += 1
        if not budget._ticks % _TICKS_BETWEEN_LOOKS:
            budget._look()


def look_at_the_time() -> None:
    """Before a step that passes over a whole kernel without a tick."""
    if budget := _current.budget:
        budget._look()


def require_room_for(operations: int, blocks: int) -> None:
    if operations > _MOST_OPERATIONS or operations * blocks > _MOST_OPERATIONS_TIMES_BLOCKS:
        raise OverLimit(f"{operations:,} pending operations in {counted(blocks, 'block')} are too many for one kernel")
