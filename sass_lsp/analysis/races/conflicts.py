"""Which accesses touch the same bytes with nothing to order them."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from sass_lsp.analysis.races.clocks import FENCED, ISSUE, Clocks
from sass_lsp.analysis.races.findings import Cause, Chance, Race
from sass_lsp.analysis.races.footprints import Footprint
from sass_lsp.analysis.values import Mask
from sass_lsp.base.limits import spend
from sass_lsp.ir.effects import Access, Kind

_MOST_OPEN = 400  # of each kind


class OpenAccesses:
    """Those that some warp does not yet know to have ended."""

    def __init__(self, clocks: Clocks, has_async_proxy: bool) -> None:
        self._clocks, self._has_async_proxy = clocks, has_async_proxy
        self.forget()

    def counters_of(self, access: Access) -> set[str]:
        return {ISSUE, access.counter, self._counter(access, self._has_async_proxy)}

    def _counter(self, access: Access, for_async_proxy: bool) -> str:
        if not for_async_proxy or access.is_copy:
            return access.counter
        return access.counter_for_proxy or (ISSUE if access.kind is Kind.READ else FENCED)

    def add(self, later: Footprint) -> Race | None:
        kind, race = later.access.kind, None
        for own in (each for each in Kind if each is not kind or each is Kind.WRITE):
            if race is None and self._touched[own] & later.bytes:
                spend(len(self._open[own]) // 4)
                near = (each for each in reversed(self._open[own]) if each.start < later.end and later.start < each.end)
                rivals = (each for each in near if each.base == later.base and each.bytes & later.bytes)
                race = next((race for earlier in rivals for race in self._races(earlier, later)), None)
        self._open[kind].append(later)
        self._touched[kind] |= later.bytes
        del self._open[kind][:-_MOST_OPEN]
        return race

    def forget(self) -> None:
        self._open: dict[Kind, list[Footprint]] = {kind: [] for kind in Kind}
        self._touched = dict.fromkeys(Kind, 0)

    def drop_ended(self, warps: Mask) -> None:
        """For all of these, which are all that still run."""
        ended = self._clocks.ended_for_all(warps)

        def is_open(each: Footprint) -> bool:
            if each.phase:
                return not self._clocks.has_seen_phase(*each.phase)[warps].all()
            counters = {each.access.counter, self._counter(each.access, self._has_async_proxy)}
            return any((each.warps & (ended[own] < each.tickets[own])).any() for own in counters)

        for kind, own in self._open.items():
            spend(4 * len(own))
            own[:] = filter(is_open, own)
            self._touched[kind] = reduce(or_, (each.bytes for each in own), 0)

    def _has_ended(self, earlier: Footprint, for_async_proxy: bool) -> Mask:
        if earlier.phase:
            return self._clocks.has_seen_phase(*earlier.phase)
        counter = self._counter(earlier.access, for_async_proxy)
        return self._clocks.has_ended(counter, earlier.tickets[counter])

    def _races(self, earlier: Footprint, later: Footprint) -> Iterator[Race]:
        first, second = earlier.access, later.access
        spend(2)
        # Writers that meet in one instruction, or in two copies, are taken to write the same.
        is_twice = earlier.instruction == later.instruction or (first.is_copy and second.is_copy)
        if first.kind is second.kind and is_twice:
            return
        is_in_step = not first.is_copy and not second.is_async_proxy
        theirs = earlier.by_other_warps if is_in_step else [earlier.bytes] * len(earlier.by_warp)
        spend(len(theirs))
        if not (warps := [warp for warp, own in enumerate(later.by_warp) if own & theirs[warp]]):
            return
        ended = self._has_ended(earlier, second.is_async_proxy).tolist()
        spend(10 + len(warps) * len(theirs) // 4)
        for warp in warps:
            ended[warp][warp] |= is_in_step or (not first.is_copy and first.kind is Kind.READ)
            if all(ended[warp]):
                continue
            touched = later.by_warp[warp]
            if first.kind is Kind.WRITE:  # of several who write the same, one is enough
                touched &= ~reduce(or_, (own for own, has in zip(earlier.by_warp, ended[warp], strict=True) if has), 0)
            for other, own in enumerate(earlier.by_warp):
                if (common := own & touched) and not ended[warp][other]:
                    byte = (common & -common).bit_length() - 1
                    cause = self._cause(earlier, later, warp, other)
                    race = Race(cause, earlier.witness(other, byte), later.witness(warp, byte), bool(later.base[1]))
                    yield self._with_chances(race, earlier, warp, other)

    def _with_chances(self, race: Race, earlier: Footprint, warp: int, other: int) -> Race:
        counter = self._counter(earlier.access, race.later.access.is_async_proxy)
        if counter in (ISSUE, FENCED):
            return race
        clocks, ticket = self._clocks, earlier.tickets[counter]
        wait, release = (clocks.last_chance(counter, ticket, other, warp, is_wait) for is_wait in (True, False))
        if warp == other and not release and (count := clocks.younger(counter, ticket, other)) >= 0:
            release = Chance(race.later.instruction, counter, count)
        return race._replace(wait=wait, release=release)

    def _cause(self, earlier: Footprint, later: Footprint, warp: int, other: int) -> Cause:
        first = earlier.access
        if first.is_copy and first.kind is Kind.WRITE:
            return Cause.UNAWAITED_COPY
        if warp != other and not self._clocks.has_ended(ISSUE, earlier.tickets[ISSUE])[warp, other]:
            return Cause.NO_BARRIER
        if self._counter(first, later.access.is_async_proxy) == FENCED:
            return Cause.NO_FENCE
        return Cause.STILL_PENDING
