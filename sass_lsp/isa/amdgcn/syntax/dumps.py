"""Which of the `<name>:` lines in a listing of llvm-objdump start a function. It prints a label in the same way."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

KERNEL_ALIGNMENT = 256
_LAST_INSTRUCTIONS = ("s_endpgm", "s_setpc", "s_swappc", "s_branch", "s_trap", "s_rfe", "s_code_end", "Disassembly")
_PADDING = ("s_nop", "...", ".long")
_DISTANCE = re.compile(r"\s*s_add(?:_co)?_u32 (s\d+), \1, (0x[0-9a-f]{1,8}|[1-9]\d?)\s+// ([0-9A-F]+):")
_LONGEST_JUMP = 6  # lines
_MOST_COMMENTS = 20  # lines, as of `llvm-objdump -l`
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
    later = ((number, count) for number, count in crossed if number != numbers[0] and not _has_target(lines, number))
    return [number for number, count in later if count or not _may_start(lines, number)]


def long_jumps(lines: Sequence[str], heads: Mapping[int, str], jumps: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Of these `s_setpc_b64`, those that lead to a head with no wait behind it, as a function would have."""
    by_address = {_address(lines[number]): number for number in heads} if jumps else {}
    for jump in jumps:
        for added in filter(None, map(_DISTANCE.match, lines[max(0, jump - _LONGEST_JUMP) : jump])):
            head = by_address.get(int(added[3], 16) + (int(added[2], 0) + (1 << 31)) % (1 << 32) - (1 << 31))
            if head is not None and not _starts_with_wait(lines, head):
                yield jump, heads[head]


def _address(head: str) -> int:
    return int(head.partition(" <")[0][-16:], 16)


def _has_target(lines: Sequence[str], head: int) -> bool:
    """`disassemble` names the chip above each function, and above no label."""
    return lines[head - 1].lstrip().startswith(".amdgcn_target")


def _starts_with_wait(lines: Sequence[str], head: int) -> bool:
    below = (line.lstrip() for line in lines[head + 1 : head + _MOST_COMMENTS])
    return next((line for line in below if not line.startswith(";")), "").startswith("s_wait")


def _may_start(lines: Sequence[str], number: int) -> bool:
    """A kernel is aligned, a function starts with a wait, and nothing runs on into either."""
    if _address(lines[number]) % KERNEL_ALIGNMENT and not _starts_with_wait(lines, number):
        return False
    above = (lines[each].strip() for each in range(number - 1, max(-1, number - _LONGEST_PADDING), -1))
    last = next((line for line in above if line and not line.startswith(_PADDING)), None)
    return last is None or last.startswith(_LAST_INSTRUCTIONS)
