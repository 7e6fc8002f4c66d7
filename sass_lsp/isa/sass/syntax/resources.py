"""A kernel's launch bounds and shared memory, from the sections that nvdisasm prints beside its code."""

import math
import re
from functools import lru_cache

from sass_lsp.ir.launch import Launch, shape_of

SECTIONS = (".nv.info.", ".nv.shared.")

_WORD = r".*?\.word\s+0x([0-9a-fA-F]{1,8})"
_BOUND = re.compile(r"EIATTR_(MAX_THREADS|REQNTID)\b" + _WORD * 3, re.DOTALL)
_RESERVED = re.compile(r"\.(zero|align)\s+(\d{1,9})\b")


@lru_cache(maxsize=1024)  # those of every kernel are looked at after an edit
def launch_in(section: str, text: str) -> Launch:
    if section == SECTIONS[0]:
        match = _BOUND.search(text)
        sizes = [int(each, 16) for each in match.groups()[1:]] if match else [0]
        return Launch(shape_of(*sizes) if match and match[1] == "REQNTID" else None, math.prod(sizes) or None)
    size = 0
    for directive, number in _RESERVED.findall(text):
        size += int(number) if directive == "zero" else -size % max(1, int(number))
    return Launch(shared_bytes=size)
