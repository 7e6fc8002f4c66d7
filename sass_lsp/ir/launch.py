"""What a file or its user says about the block that runs a kernel."""

import math
import re
from typing import NamedTuple

MOST_THREADS = 1024

Shape = tuple[int, int, int]


class Launch(NamedTuple):
    shape: Shape | None = None
    most_threads: int | None = None
    shared_bytes: int | None = None  # without what is added at the launch


def parse_shape(text: str) -> Shape:
    """`256`, `32,8` or `8x8x4`"""
    if re.fullmatch(r"\s*[0-9]{1,4}(?:\s*[,x]\s*[0-9]{1,4}){0,2}\s*", text):
        x, y, z, *_ = *map(int, re.findall("[0-9]+", text)), 1, 1
        if 0 < math.prod((x, y, z)) <= MOST_THREADS:
            return x, y, z
    raise ValueError(f"a block's size is X, X,Y or X,Y,Z, with 1 to {MOST_THREADS:,} threads in all")


def spell_shape(shape: Shape) -> str:
    return " x ".join(map(str, shape[: 3 if shape[2] > 1 else 2 if shape[1] > 1 else 1]))
