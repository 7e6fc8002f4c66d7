"""When a loop has been run for long enough: once round its ring of buffers, and to its end if it is short."""

from collections.abc import Sequence

from sass_lsp.analysis.loops import Loop
from sass_lsp.analysis.races.footprints import Footprint
from sass_lsp.analysis.races.plan import Plan
from sass_lsp.analysis.values import Threads

_FEWEST_ROUNDS, _ROUNDS_OF_A_RING, _MOST_ROUNDS, _STEPS_A_LOOP = 3, 8, 12, 300


class Rounds:
    def __init__(self, plan: Plan, footprints: Sequence[Footprint], threads: Threads) -> None:
        """`footprints` grows as the block runs."""
        self._plan, self._footprints, self._threads = plan, footprints, threads
        self._fewest = _ROUNDS_OF_A_RING if plan.has_copies else _FEWEST_ROUNDS
        self._patterns: dict[int, list[int]] = {}  # by header, a digest of what each round has touched
        self._starts: dict[int, int] = {}
        self._guesses: dict[int, int] = {}  # that had been made when it began

    def done(self, loop: Loop) -> int:
        return len(self._patterns[loop.header])

    def begin(self, loop: Loop, is_first: bool) -> None:
        if is_first or loop.header not in self._starts:
            self._patterns[loop.header], self._guesses[loop.header] = [], self._threads.guesses
        else:
            number_of, latest = self._plan.function.cfg.number_of, self._footprints[self._starts[loop.header] :]
            own = [(each.instruction, each.start) for each in latest if number_of(each.instruction) in loop.blocks]
            self._patterns[loop.header].append(hash(tuple(own)))
        self._starts[loop.header] = len(self._footprints)

    def may_overrun(self, loop: Loop) -> bool:
        """It goes on through memory for as long as a stand-in says, which may be past the end of its array."""
        patterns = self._patterns[loop.header]
        return self._threads.guesses > self._guesses[loop.header] and len(set(patterns)) == len(patterns)

    def is_steady(self, loop: Loop) -> bool:
        """Each round touches the same, and only the test for its end rests on a stand-in. So the last is like any."""
        patterns = self._patterns[loop.header]
        return len(set(patterns)) == 1 and self._threads.guesses - self._guesses[loop.header] == len(patterns)

    def suffice(self, loop: Loop, may_run_out: bool) -> bool:
        """`may_run_out` lets a short loop go on, so that it may end by itself."""
        patterns = self._patterns[loop.header]
        if may_run_out and len(patterns) < min(_MOST_ROUNDS, _STEPS_A_LOOP // self._plan.size_of(loop)):
            return False
        return len(patterns) >= self._fewest or (len(patterns) > 1 and patterns[-1] in patterns[:-1])
