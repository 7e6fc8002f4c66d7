"""The state of a block's barriers and mbarriers in a run."""

from dataclasses import dataclass, field

import numpy as np

from sass_lsp.analysis.races.clocks import Clock, Clocks, joined
from sass_lsp.analysis.values import Mask, Threads
from sass_lsp.ir.effects import MbarrierArrive

_Knowledge = tuple[Clock, dict[int, int]]


@dataclass(eq=False)
class Meeting:
    """One use of a barrier."""

    threads: Mask
    expected: int  # 0 for all
    places: dict[int, None] = field(default_factory=dict)  # the instructions at which they have arrived
    knowledge: _Knowledge | None = None
    is_complete: bool = False


@dataclass(eq=False)
class Mbarrier:
    expected: int
    arrivals: int = 0
    phase: int = 0
    expects_bytes: bool = False
    gathered: _Knowledge | None = None
    passed_on: _Knowledge | None = None  # by the phases that are over


class Barriers:
    def __init__(self, threads: Threads, clocks: Clocks) -> None:
        self._threads, self._clocks = threads, clocks
        self._open: dict[int, Meeting] = {}
        self._joined: dict[int, list[Meeting | None]] = {}  # by barrier and warp, the last one
        self.mbarriers: dict[int, Mbarrier] = {}

    def warps_of(self, threads: Mask) -> Mask:
        return threads.reshape(self._threads.warps, -1).any(axis=1)

    def arrive(self, barrier: int, expected: int, threads: Mask, instruction: int, alive: Mask) -> None:
        block, last = self._threads, self._joined.setdefault(barrier, [None] * self._threads.warps)
        warps = self.warps_of(threads)
        groups = np.diag(warps)[warps] if expected else [warps]  # more may come than one meeting takes
        for own in groups:
            meeting = self._open.setdefault(barrier, Meeting(np.zeros_like(threads), expected))
            meeting.threads = meeting.threads | threads & own.repeat(block.warp_size)
            meeting.places[instruction] = None
            meeting.knowledge = joined(meeting.knowledge, self._clocks.release(own))
            for warp in own.nonzero()[0].tolist():
                last[warp] = meeting
            if expected:
                whole = self.warps_of(meeting.threads) & ~self.warps_of(alive & ~meeting.threads)
                if int(whole.sum()) * block.warp_size >= expected:
                    self._open.pop(barrier).is_complete = True

    def awaited_by(self, thread: int) -> tuple[int, ...]:
        """The instructions at which it waits for the whole block."""
        own = (each for each in self._open.values() if not each.expected and each.threads[thread])
        return tuple(place for each in own for place in each.places)

    def have_arrived(self, barrier: int, threads: Mask) -> Mask:
        """At its present use."""
        return threads & (self._open[barrier].threads if barrier in self._open else False)

    def is_full(self, address: int) -> bool:
        return self.mbarriers[address].arrivals >= self.mbarriers[address].expected

    def complete(self, alive: Mask) -> list[Meeting]:
        """Those for the whole block that lack no thread. One that has exited has arrived at them all."""
        done = [key for key, each in self._open.items() if not each.expected and not (alive & ~each.threads).any()]
        meetings, gone = [self._open.pop(key) for key in done], ~self.warps_of(alive)
        for meeting in meetings:
            meeting.is_complete = True
            meeting.knowledge = (
                joined(meeting.knowledge, self._clocks.release(gone)) if gone.any() else meeting.knowledge
            )
        return meetings

    def passing(self, barrier: int, threads: Mask) -> Mask:
        """Of those that wait."""
        last, warps = self._joined.get(barrier, [None] * self._threads.warps), self.warps_of(threads)
        free = np.zeros_like(warps)
        for meeting in dict.fromkeys(last[warp] for warp in warps.nonzero()[0].tolist()):
            if meeting is None or meeting.is_complete:
                own = warps & [each is meeting for each in last]
                free |= own
                if meeting and meeting.knowledge:
                    self._clocks.acquire(own, *meeting.knowledge)
        return threads & free.repeat(self._threads.warp_size)

    def arrive_at_mbarrier(self, address: int, count: int, warps: Mask, arrival: MbarrierArrive) -> None:
        mbarrier = self.mbarriers[address]
        mbarrier.arrivals += count
        mbarrier.gathered = joined(mbarrier.gathered, self._clocks.release(warps, arrival.after))
        mbarrier.expects_bytes |= arrival.expects_bytes

    def end_phases(self, with_bytes: bool) -> bool:
        """Bytes are not counted. So a phase that expects some ends last of all, when its copies have started."""
        full = [address for address in self.mbarriers if self.is_full(address)]
        full = [address for address in full if with_bytes or not self.mbarriers[address].expects_bytes]
        for address in full:
            self._end_phase(address)
        return bool(full)

    def _end_phase(self, address: int) -> None:
        mbarrier = self.mbarriers[address]
        mbarrier.arrivals -= mbarrier.expected
        mbarrier.phase, mbarrier.expects_bytes = mbarrier.phase + 1, False
        if mbarrier.gathered:
            mbarrier.passed_on = mbarrier.gathered[0], mbarrier.gathered[1] | {address: mbarrier.phase}

    def is_over(self, address: int, parity: int, warps: Mask) -> bool:
        mbarrier = self.mbarriers[address]
        if mbarrier.phase & 1 != parity and mbarrier.passed_on:
            self._clocks.acquire(warps, *mbarrier.passed_on)
        return mbarrier.phase & 1 != parity
