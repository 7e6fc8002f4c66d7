"""Which lines of an edited listing still stand where their address comments put them (longest increasing subsequence).

    0  /*0000*/
    1  /*0040*/   copied or moved here: in no longest run
    2  /*0010*/
    3  /*0020*/   3 and 4 are rivals: one of them is a copy, and the addresses do not say which
    4  /*0020*/
    5  /*0030*/

The answer is [0], [2], [3, 4], [5].
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence


def in_order(addresses: Sequence[int | None]) -> list[list[int]]:
    """For each place in a longest rising run of the addresses, the indices that can take it."""
    stated = {index: address for index, address in enumerate(addresses) if address is not None}
    before = _run_lengths(stated.values())
    after = _run_lengths(-address for address in reversed(stated.values()))[::-1]
    places: list[list[int]] = [[] for _ in range(max(before, default=-1) + 1)]
    for index, above, below in zip(stated, before, after, strict=True):
        if above + 1 + below == len(places):
            places[above].append(index)
    return places


def _run_lengths(values: Iterable[int]) -> list[int]:
    """How many values come before each in the longest rising run that it ends."""
    lowest_ends: list[int] = []
    lengths = []
    for value in values:
        length = bisect_left(lowest_ends, value)
        lowest_ends[length : length + 1] = [value]
        lengths.append(length)
    return lengths
