"""Which of the `<name>:` lines in a listing of llvm-objdump start a function. It prints a label in the same way."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

_KERNEL_ALIGNMENT = 256
_LAST_INSTRUCTIONS = ("s_endpgm", "s_setpc", "s_swappc", "s_branch", "s_trap", "s_rfe", "s_code_end", "Disassembly")
_PADDING = ("s_nop", "...", ".long")
_LONGEST_PADDING = 300  # lines


def inner_labels(lines: Sequence[str], heads: Mapping[int, str], branches: Iterable[tuple[int, str]]) -> list[int]:
    """`heads` and `branches` have names by line. No branch crosses the start of a function."""
    numbers, by_name = sorted(heads), dict[str, list[int]]()
    for number in numbers:
        by_name.setdefault(heads[number], []).append(number)
    crossings = [0] * (len(numbers) + 1)
    for number, name in branches:
        if places := by_name.get(name):
            place = bisect_left(places, number)
            target = min(places[max(0, place - 1) : place + 1], key=lambda each: abs(each - number))
            crossings[bisect_left(numbers, min(number, target) + 1)] += 1
            crossings[bisect_left(numbers, max(number, target) + 1)] -= 1
    crossed = zip(numbers, accumulate(crossings), strict=False)
    return [number for number, count in crossed if number != numbers[0] and (count or not _may_start(lines, number))]


def _may_start(lines: Sequence[str], number: int) -> bool:
    """A kernel is aligned, a function starts with a wait, and nothing runs on into either."""
    first = "".join(lines[number + 1 : number + 2]).lstrip()
    address = int(lines[number].partition(" <")[0][-16:], 16)
    if address % _KERNEL_ALIGNMENT and not first.startswith("s_wait"):
        return False
    above = (lines[each].strip() for each in range(number - 1, max(-1, number - _LONGEST_PADDING), -1))
    last = next((line for line in above if line and not line.startswith(_PADDING)), None)
    return last is None or last.startswith(_LAST_INSTRUCTIONS)
