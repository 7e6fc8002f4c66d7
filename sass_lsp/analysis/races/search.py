"""Chooses the block to run. Where its size is not stated, a race counts only in the smallest block that makes sense.

tile[y][x] = ...; ... = tile[x][y];       32 x 1 reads what nobody writes; 8 x 8 does not, and has the race
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from sass_lsp.analysis.races.findings import Cause, Race, Races
from sass_lsp.analysis.races.footprints import Footprint, writes
from sass_lsp.analysis.races.plan import Plan
from sass_lsp.analysis.races.run import Run
from sass_lsp.analysis.values import LARGE, Threads
from sass_lsp.ir import effects
from sass_lsp.ir.function import Function
from sass_lsp.ir.launch import MOST_THREADS, Shape

_SIZES = (32, 64, 96, 128, 160, 192, 256, 288, 384, 512, 640, 1024)
_USUAL_SIZE, _USUAL_WIDTH = 256, 32
_STEPS_A_RUN, _FEWEST_STEPS, _STEPS_AN_INSTRUCTION, _MOST_STEPS = 12_000, 8000, 12, 48_000
_WARPS_OF_ANY_BLOCK = 4  # with two, a sum by halves needs no barrier between its steps
_MOST_RACES = 20
_STRAY_READS = 0.05  # of all. In cuDNN's GEMMs, the right block has up to 3%, and too small a one a third or more.
_PLAIN = effects.SHARED_MEMORY, 0


class Search:
    def __init__(self, function: Function, semantics: effects.Semantics, entry: int) -> None:
        plan, launch = Plan(function, semantics, entry), function.kernels[entry]
        self._plan, self._launch, self._warp = plan, launch, plan.semantics.warp_size
        self._axes = plan.axes()
        self._steps_left = min(_MOST_STEPS, _FEWEST_STEPS + _STEPS_AN_INSTRUCTION * len(function))
        self._runs: dict[tuple[Shape, int], Run] = {}
        bound = launch.most_threads
        self._bound = bound if bound and 0 < bound < MOST_THREADS else None  # the most is also HIP's default

    def _run(self, shape: Shape, stand_in: int = LARGE) -> Run:
        if (shape, stand_in) in self._runs:
            return self._runs[shape, stand_in]
        steps = min(_STEPS_A_RUN, self._steps_left)
        run = Run(self._plan, Threads(shape, self._warp, stand_in, stand_in != LARGE), steps)
        self._steps_left -= steps - run.steps_left
        return self._runs.setdefault((shape, stand_in), run)

    def first_run(self) -> Run:
        size = self._bound or _USUAL_SIZE
        if self._axes == 3 and not self._launch.shape and not size % 64:
            return self._run((8, 8, size // 64))
        is_flat = self._axes == 1 or size % _USUAL_WIDTH
        return self._run(self._launch.shape or ((size, 1, 1) if is_flat else (_USUAL_WIDTH, size // _USUAL_WIDTH, 1)))

    def result(self) -> Races:
        first = self.first_run()
        is_stated = bool(self._launch.shape or (self._bound and self._axes == 1 and self._fits(first)))
        is_suspect = self._races_in(first) or first.is_stuck or any(each.mismatch for each in self._parted(first))
        runs = [first] if is_stated or not is_suspect else self._sensible_runs(first)
        own = [self._races_in(run) for run in runs]
        shared = [race for race in own[0] if all(_place(race) in map(_place, each) for each in own)] if own else []
        shown = runs[0] if runs else first
        distinct = {_place(race): race for race in reversed([*shared, *self._bad_addresses(shown, is_stated)])}
        shape, is_exact = shown.threads.shape, bool(self._launch.shape)
        return Races(
            list(shown.endless_waits()) if is_exact and not shown.threads.guesses else (),
            [
                race._replace(shape=shape, is_shape_stated=is_stated, is_certain=race.is_certain and is_exact)
                for race in reversed(distinct.values())
            ][:_MOST_RACES],
            shape,
            is_stated,
            frozenset(each.instruction for each in shown.footprints) if runs else frozenset(),
            shown.separated,
            {each.instruction: self._first_warp(each) for each in reversed(shown.footprints)},
        )

    def _fits(self, run: Run) -> bool:
        """A bound is no promise. A block that writes past the kernel's own memory is taken to be too large."""
        size = self._launch.shared_bytes
        own = (each for each in run.footprints if each.base == _PLAIN and writes(each))
        return not size or not any(each.start < size < each.end for each in own)

    def _first_warp(self, footprint: Footprint) -> tuple[Sequence[tuple[int, int]], int]:
        return _Lanes(footprint, self._warp), footprint.size

    def _races_in(self, run: Run) -> list[Race]:
        parted = (race for each in self._parted(run) for race in each.races)
        return [*run.races, *(race for race in parted if race.cause is Cause.DIVERGENT_BARRIER)]

    def _parted(self, run: Run) -> Iterator[Run]:
        """A barrier under `tid < n` is tried with an `n` that parts the warps."""
        if run.has_split_barrier:
            yield self._run(run.threads.shape, self._warp * max(1, run.threads.warps // 2))

    def _sensible_runs(self, first: Run) -> list[Run]:
        """Those of the smallest size that has any."""
        fewest = self._warp * self._fewest_warps(first)
        sizes = [each for each in _SIZES if not each % self._warp and fewest <= each <= (self._bound or MOST_THREADS)]
        for size in [self._bound] if self._bound and self._axes > 1 else sizes:
            runs = (run for run in map(self._run, _shapes(size, self._axes)) if self._does_all_of(run, first))
            sensible = [run for run in runs if all(map(self._makes_sense, (run, *self._parted(run))))]
            if sensible or self._steps_left <= 0:
                return sensible if self._steps_left > 0 else []
        return []

    def _fewest_warps(self, run: Run) -> int:
        """A barrier is for several, if the code adapts to its block, or if too large a one would overrun its memory."""
        if not run.separated or run.has_two_writers:
            return 1
        if run.threads.has_told_its_size:
            adapts = _reads_what_it_writes(run)  # a GEMM may read blockDim, and still have tiles for one size
            return min(_WARPS_OF_ANY_BLOCK if adapts else 2, max(1, (self._bound or MOST_THREADS) // self._warp))
        return 2 if self._launch.shared_bytes and self._fits(run) else 1

    def _does_all_of(self, run: Run, larger: Run) -> bool:
        """Code under `tid >= 128` is not meant for 64 threads. But a loop by blockDim may run other unrolled copies."""
        made, wanted = ({each.instruction for each in own.footprints} for own in (run, larger))
        has_others = run.threads.has_told_its_size and len(made) >= len(wanted)
        return self._axes > 1 or has_others or wanted <= made | run.unseen

    def _makes_sense(self, run: Run) -> bool:
        """It ends, no store spills into another warp's bytes, and what is read has been written."""
        if run.is_stuck or not run.footprints or not self._fits(run):
            return False
        stores = {each.instruction: each for each in run.footprints if each.access.kind is effects.Kind.WRITE}
        if run.has_two_writers or (self._axes > 1 and any(map(_overlaps_itself, stores.values()))):
            return False
        return self._has_unseen_writes(run) or _reads_what_it_writes(run)

    def _has_unseen_writes(self, run: Run) -> bool:
        events = (event for index in run.unseen for event in self._plan.semantics.events[index])
        return any(isinstance(each, effects.Access) and each.kind is not effects.Kind.READ for each in events) or any(
            each.access.is_partial for each in run.footprints if writes(each)
        )

    def _bad_addresses(self, run: Run, is_stated: bool) -> Iterator[Race]:
        for each in run.footprints:
            if each.access.alignment > 1 and not each.base[1] and (odd := each.addresses % each.access.alignment).any():
                yield Race(Cause.MISALIGNED, None, each.witness_at(int((odd != 0).argmax())))
        if (size := self._launch.shared_bytes) and is_stated:
            yield from self._past_the_end(run, size)

    def _past_the_end(self, run: Run, size: int) -> Iterator[Race]:
        """A launch may add memory. But then something writes that, and no array lies on both sides of the end."""
        own = [each for each in run.footprints if each.base == _PLAIN and each.end > size]
        is_grown = any(writes(each) and (each.start >= size or each.base[1]) for each in run.footprints)
        is_complete = not (is_grown or run.is_cut_short or run.threads.guesses or self._has_unseen_writes(run))
        looping = (
            {number for loop in self._plan.loops.values() for number in loop.blocks} if run.threads.guesses else ()
        )
        for each in own:
            is_astride = each.start < size and not is_grown and bool(self._launch.shape)
            if (is_complete and (each.start >= size or self._launch.shape)) or (
                is_astride and self._plan.function.cfg.number_of(each.instruction) not in looping
            ):
                place = int((each.addresses + each.size > size).argmax())
                yield Race(Cause.OUT_OF_BOUNDS, None, each.witness_at(place), shared_bytes=size)


class _Lanes(Sequence[tuple[int, int]]):
    """The threads of an access's first warp, with their addresses. Only hover looks at them."""

    def __init__(self, footprint: Footprint, warp_size: int) -> None:
        self._threads, self._addresses, self._warp_size = footprint.threads, footprint.addresses, warp_size

    def __len__(self) -> int:
        return int((self._threads // self._warp_size == self._threads[0] // self._warp_size).sum())

    def __getitem__(self, place: int) -> tuple[int, int]:  # type: ignore[override]
        place = range(len(self))[place]
        return int(self._threads[place]), int(self._addresses[place])


def _shapes(size: int, axes: int) -> Iterator[Shape]:
    """The widest first. All but the last axis are powers of two."""
    if axes == 1:
        yield size, 1, 1
        return
    for width in (2**power for power in range(10, 0, -1) if not size % 2**power):
        yield from ((width, *rest[:2]) for rest in _shapes(size // width, axes - 1))
        if axes == 3:
            yield (width, 1, size // width)


def _place(race: Race) -> object:
    if race.barriers:
        return frozenset(race.barriers)
    return frozenset(each.instruction for each in (race.earlier, race.later) if each)


def _overlaps_itself(store: Footprint) -> bool:
    """Unless all threads write one place, as they do a flag."""
    distinct = len(set(store.addresses.tolist()))
    return 1 < distinct < len(store.addresses) and store.block.count > 1


def _reads_what_it_writes(run: Run) -> bool:
    plain = [each for each in run.footprints if each.base == _PLAIN]
    written = reduce(or_, (each.bytes for each in plain if writes(each)), 0)
    reads = [each for each in plain if not writes(each)]
    return sum(bool(each.bytes & ~written) for each in reads) <= _STRAY_READS * len(reads)
