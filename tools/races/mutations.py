"""Edits of one line that take some ordering out of a kernel."""

import re
from collections.abc import Iterator, Sequence

_SASS_BARRIER = re.compile(r"(?:@!?U?P\d )?BAR\.SYNC[^;]*")
_SASS_WAIT = re.compile(r"(?<!\.)DEPBAR\.LE SB0, (0x\w+)")
_BARRIER = re.compile(r"\s*s_barrier(?:_wait)?\b")
_WAIT = re.compile(r"\s*s_wait(?:cnt|_dscnt|_(?:load|store)cnt_dscnt) ")
_LDS_COUNT = re.compile(r"lgkmcnt\(\d+\)")
_COPY_COUNT = re.compile(r"vmcnt\((\d+)\)")
_COPY = re.compile(r"_load_lds|_load_\w+ .* lds\b")
_MOST_WAITS = 5
_NOP = "\ts_nop 0"


def _leads_to_a_barrier(codes: Sequence[str]) -> bool:
    return next((code for code in codes if "s_wait" not in code), "").lstrip().startswith("s_barrier")


def mutations(lines: Sequence[str], numbers: Sequence[int]) -> Iterator[tuple[str, int, str]]:
    """Each with its kind, and the number and new text of its line. `numbers` are the lines of the instructions."""
    codes = [lines[number].partition("//")[0].rstrip() for number in numbers]
    has_copies = any(map(_COPY.search, codes))
    for place, (number, code) in enumerate(zip(numbers, codes, strict=True)):
        if _SASS_BARRIER.search(code):
            yield "remove a barrier", number, _SASS_BARRIER.sub("NOP ", code)
        elif match := _SASS_WAIT.search(code):
            yield "weaken a copy's wait", number, code.replace(match[0], f"DEPBAR.LE SB0, {int(match[1], 16) + 1:#x}")
        elif _BARRIER.match(code):
            yield "remove a barrier", number, _NOP
        elif _WAIT.match(code) and _leads_to_a_barrier(codes[place : place + _MOST_WAITS]):
            if _LDS_COUNT.search(code) or "dscnt" in code:
                rest = _LDS_COUNT.sub("", code)
                yield "drop the wait before a barrier", number, rest if "(" in rest else _NOP
            if has_copies and (match := _COPY_COUNT.search(code)) and int(match[1]) < 63:
                yield "weaken a copy's wait", number, code.replace(match[0], f"vmcnt({int(match[1]) + 1})")
