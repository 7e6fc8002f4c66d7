"""The bytes that a directive such as `.long` or `.fill` stands for."""

import re
from collections.abc import Sequence

from sass_lsp.isa.amdgcn.preprocess import directives

_LONGEST_FILL = 4096  # bytes
_PLAIN_WORDS = re.compile(r"\.long[ \t]+0x([0-9a-fA-F]{8})(?:, ?0x([0-9a-fA-F]{8}))?")


def plain_words(code: str) -> bytes | None:
    """Whole kernels are shipped as such lines, so they take a short cut."""
    words = _PLAIN_WORDS.fullmatch(code)
    return bytes.fromhex((words[2] or "") + words[1])[::-1] if words else None


def bytes_of(directive: str, values: Sequence[int]) -> bytes | None:
    if directive in directives.DATA_SIZES:
        size = directives.DATA_SIZES[directive]
        return b"".join((value % (1 << 8 * size)).to_bytes(size, "little") for value in values)
    if directive == ".fill":
        times, size, value = [*values, *(1, 0)[len(values) - 1 :]][:3]
    elif directive in directives.FILLS:
        times, size, value = values[0], 1, sum(values[1:2])
    else:
        return None
    is_sane = 0 <= size <= 8 and 0 <= times * max(1, size) <= _LONGEST_FILL
    return (value % (1 << 8 * size)).to_bytes(size, "little") * times if is_sane else None
