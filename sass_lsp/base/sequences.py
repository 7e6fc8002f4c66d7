"""Containers that do their work late, or only once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar, overload

Item = TypeVar("Item")
Key = TypeVar("Key")


class LongKey(tuple[Item, ...]):
    """For looking things up by, again and again. A plain tuple is hashed anew each time."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash


class OnDemand(Sequence[Item]):
    """Items that are made when they are asked for. A pass over all of them is kept for the next."""

    def __init__(self, length: int, make: Callable[[int], Item]) -> None:
        self._indices, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        chosen = self._indices[index]
        return self._make(chosen) if isinstance(chosen, int) else list(map(self._make, chosen))

    @cached_property
    def _all(self) -> list[Item]:
        return self[:]

    def __iter__(self) -> Iterator[Item]:
        return iter(self._all)


class Memo(dict[Key, Item]):
    """A function's results. One that is known is found without a Python call, and a full memo starts afresh."""

    def __init__(self, make: Callable[[Key], Item], most: int = 50_000) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: Key) -> Item:
        if len(self) >= self._most:
            self.clear()
        item = self[key] = self._make(key)
        return item
