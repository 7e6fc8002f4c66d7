"""The bytes that one run of an access touches, by thread and by warp. A set of bytes is an integer."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import Any, NamedTuple

import numpy as np

from sass_lsp.analysis.races.findings import Witness
from sass_lsp.analysis.values import Mask, Threads, Value, among, collapsed, is_zero
from sass_lsp.ir.effects import Access, Kind

OFFSET = (1 << 24) - 1  # above that, an address names a block of the cluster
_LARGEST_MEMORY = 1 << 19


class Extent(NamedTuple):
    tag: int  # of the addresses
    threads: Any
    addresses: Any
    size: int


def extent_of(address: Value, size: Value, threads: Mask) -> Extent | None:
    """In those of the threads whose address is known. None unless they have one base and one size."""
    threads = threads if is_zero(address.unknown) else threads & (address.unknown == 0)
    if not threads.any():
        return None
    tag, count, *doubts = (collapsed(among(each, threads)) for each in (address.tag, *size))
    if tag.__class__ is not int or count.__class__ is not int or not all(map(is_zero, doubts)):
        return None
    numbers, bits = threads.nonzero()[0], address.bits
    addresses = (np.full(len(numbers), bits) if bits.__class__ is int else bits[numbers]) & OFFSET
    if tag:
        addresses %= _LARGEST_MEMORY // 2
    elif addresses.max() >= _LARGEST_MEMORY:  # out of range on purpose, to turn lanes off
        numbers, addresses = numbers[addresses < _LARGEST_MEMORY], addresses[addresses < _LARGEST_MEMORY]
    return Extent(tag, numbers, addresses, count) if len(numbers) and 0 < count < _LARGEST_MEMORY else None


@dataclass(eq=False)
class Footprint:
    """One run of an access, in those threads whose address is known."""

    instruction: int
    access: Access
    base: tuple[str, int]  # the memory, and the tag of the addresses
    block: Threads
    threads: Any
    addresses: Any
    size: int
    tickets: dict[str, Any]  # by counter
    phase: tuple[int, int] | None = None  # of the mbarrier that it completes on

    def __post_init__(self) -> None:
        self.start, self.end = int(self.addresses.min()), int(self.addresses.max()) + self.size

    @cached_property
    def _pattern(self) -> "_Pattern":
        return _pattern(
            self.threads.tobytes(),
            (self.addresses - self.start).tobytes(),
            self.size,
            self.block.warp_size,
            self.block.warps,
        )

    @cached_property
    def by_warp(self) -> list[int]:
        return [each << self.start for each in self._pattern.by_warp]

    @cached_property
    def bytes(self) -> int:
        return self._pattern.bytes << self.start

    @cached_property
    def by_other_warps(self) -> list[int]:
        before = [0, *accumulate(self.by_warp, or_)]
        behind = [0, *accumulate(reversed(self.by_warp), or_)][::-1]
        return [before[warp] | behind[warp + 1] for warp in range(len(self.by_warp))]

    @property
    def warps(self) -> Mask:
        return self._pattern.warps

    def witness(self, warp: int, byte: int) -> Witness:
        is_own = self.threads // self.block.warp_size == warp
        place = (is_own & (self.addresses <= byte) & (byte < self.addresses + self.size)).argmax()
        return self.witness_at(int(place))

    def witness_at(self, place: int) -> Witness:
        start = int(self.addresses[place])
        return Witness(self.instruction, self.access, int(self.threads[place]), range(start, start + self.size))


class _Pattern(NamedTuple):
    """The bytes of an access, from its lowest."""

    by_warp: list[int]
    bytes: int
    warps: Mask


@lru_cache(maxsize=256)  # most accesses are another's at some offset
def _pattern(threads: bytes, offsets: bytes, size: int, warp_size: int, warps: int) -> _Pattern:
    own = np.frombuffer(offsets, np.int64)
    firsts = np.zeros((warps, own.max() + 1), bool)
    firsts[np.frombuffer(threads, np.int64) // warp_size, own] = True
    rows = np.packbits(firsts, axis=1, bitorder="little")
    by_warp = [_widened(int.from_bytes(row.tobytes(), "little"), size) for row in rows]
    return _Pattern(by_warp, reduce(or_, by_warp), np.array(list(map(bool, by_warp))))


def _widened(firsts: int, size: int) -> int:
    width = 1
    while width < size:
        firsts |= firsts << min(width, size - width)
        width *= 2
    return firsts


def writes(touch: Footprint | Witness) -> bool:
    return touch.access.kind is not Kind.READ
