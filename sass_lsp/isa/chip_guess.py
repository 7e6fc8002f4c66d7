"""Which chips a text may be for, where it names none."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence


def fewest_misfits(chips: Sequence[str], misfits: Callable[[str], Iterable[int]]) -> Iterator[str]:
    """In the given order. `misfits` has a weight for each line, and is read only as far as the chip can still win."""
    exact = (chip for chip in chips if not any(misfits(chip)))
    if first := next(exact, None):
        yield first  # none can be better, so the others are not tried until they are asked for
        yield from exact
        return
    counts, fewest = {}, math.inf
    for chip in chips:
        counts[chip] = _sum_until_past(misfits(chip), fewest)
        fewest = min(fewest, counts[chip])
    yield from (chip for chip in chips if counts[chip] == fewest)


def _sum_until_past(weights: Iterable[int], limit: float) -> int:
    total = 0
    for weight in weights:
        total += weight
        if total > limit:
            break
    return total
