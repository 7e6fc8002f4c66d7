"""Tells a mnemonic, also a mistyped one, from the other words that a check line may start with."""

from functools import lru_cache

from sass_lsp.isa.amdgcn.chips import FAMILIES
from sass_lsp.isa.amdgcn.encoding.table import load_table, split_suffix

_STARTS = (
    *("s_", "v_", "ds_", "lds_", "flat_", "global_", "scratch_"),
    *("buffer_", "tbuffer_", "image_", "tensor_", "cluster_"),
)
MNEMONIC_START = f"(?:{'|'.join(_STARTS)})"


@lru_cache(maxsize=8192)
def is_mnemonic(word: str) -> bool:
    """Of any chip."""
    return any(load_table(family).has(split_suffix(word)[0]) for family in FAMILIES)


@lru_cache(maxsize=8192)
def has_slip_in_its_start(word: str) -> bool:
    """As `z_endpgm` and `gloabl_inv` have."""
    cuts = ((start, len(start) + change) for start in _STARTS for change in (-1, 0, 1))
    return any(_is_slip(word[:cut], start) and is_mnemonic(start + word[cut:]) for start, cut in cuts)


def _is_slip(typed: str, meant: str) -> bool:
    """A letter is wrong, missing or added, or has changed places with the next."""
    same = next((n for n, (one, other) in enumerate(zip(typed, meant, strict=False)) if one != other), None)
    if same is None:
        return abs(len(typed) - len(meant)) == 1
    typed, meant = typed[same:], meant[same:]
    return meant[1:] in (typed, typed[1:]) or meant in (typed[1:], typed[1::-1] + typed[2:])
