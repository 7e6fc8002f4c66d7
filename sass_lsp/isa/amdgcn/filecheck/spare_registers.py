"""Ranges that llc prints wider than the chip uses them.

The word holds only a range's first register. Where a modifier says how many follow, llvm-mc wants just those, but llc
prints the whole value that it has allocated. The word is the same.

    image_store v[2:5], v[0:1], s[0:7] dmask:0x1      stores v2
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from sass_lsp.isa.amdgcn.encoding.form import Form

_OPERAND = re.compile(r"[\s,]+(?:(?P<file>[va])\[(?P<first>\d{1,4}):(?P<last>\d{1,4})\]|[^\s,]+)")
_IMAGE_DATA_WIDTHS = range(1, 5)
_FACTORS = (1, 2)  # of a matrix product, among its operands


def _widths(forms: Sequence[Form]) -> dict[int, Sequence[int]]:
    """By operand, those that modifiers choose from."""
    if forms[0].format == "MIMG":
        return {0: _IMAGE_DATA_WIDTHS}
    if forms[0].mnemonic.endswith("_f8f6f4"):
        return {index: sorted({form.profile.slots[index].width for form in forms}) for index in _FACTORS}
    return {}


def narrowings(text: str, forms: Sequence[Form]) -> Iterator[str]:
    """The instruction with fewer registers in such ranges, in each way. The columns stay."""
    widths = _widths(forms) if forms else {}
    pieces: list[list[str]] = []
    done = 0
    for index, operand in zip(range(max(widths, default=-1) + 1), _OPERAND.finditer(text), strict=False):
        if operand["file"] and index in widths:
            first, start, end = int(operand["first"]), operand.start("file"), operand.end()
            lasts = (first + width - 1 for width in widths[index] if first + width <= int(operand["last"]))
            narrower = [f"{operand['file']}[{first}:{last}]".rjust(end - start) for last in lasts]
            pieces += [text[done:start]], [text[start:end], *narrower]
            done = end
    yield from (each for each in map("".join, product(*pieces, [text[done:]])) if each != text)
