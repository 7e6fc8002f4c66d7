"""Boils hundreds of millions of compiled instructions down to one word of each kind."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sass_lsp.isa.sass.encoding.form import FORM_MASK, REUSE, WORD_BYTES
from tools import cubin, libraries, vendor

# Words that differ only in ordinary values of these bytes, where most operands are, teach the same thing.
_OPERAND_BYTES = slice(2, 9)
_BYTE_CLASSES = np.array([0, *[1] * 254, 255], np.uint8)
_KIND_MASK = np.frombuffer(cubin.pack([FORM_MASK & ~REUSE.mask]), np.uint8)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def of_cubins(paths: Iterable[Path]) -> list[int]:
    examples: dict[int, int] = {}
    for path in paths:
        words = np.frombuffer(cubin.read_code(path), np.uint8).reshape(-1, WORD_BYTES)
        kinds = words & _KIND_MASK
        kinds[:, _OPERAND_BYTES] = _BYTE_CLASSES[kinds[:, _OPERAND_BYTES]]
        low, high = kinds.view("<u8").T
        # One number sorts many times faster than a row of two.
        keys, firsts = np.unique((low * _MIXER ^ low >> np.uint64(31)) * _MIXER + high, return_index=True)
        for key, first in zip(keys.tolist(), firsts.tolist(), strict=True):
            if key not in examples:
                examples[key] = int.from_bytes(words[first].tobytes(), "little")
    return sorted(examples.values())


def of_library(library: str, chip: str) -> list[int]:
    kept = vendor.CACHE / "kinds" / f"{libraries.requirement(library, chip)}.{chip.rstrip('af')}"
    if not kept.exists():
        vendor.keep(kept, pickle.dumps(of_cubins(libraries.cubins(library, chip))))
    return list(pickle.loads(kept.read_bytes()))
