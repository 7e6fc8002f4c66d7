"""What a document keeps of its latest regions, for the requests that follow a check."""

from collections.abc import Callable
from typing import Generic, TypeVar

from sass_lsp.isa.frontend import Region

Item = TypeVar("Item")

_KEPT = 3


class Recent(Generic[Item]):
    """Two threads may use it. At worst an item is made twice."""

    def __init__(self, make: Callable[[Region], Item]) -> None:
        self._make = make
        self._items: list[tuple[Region, Item]] = []

    def __getitem__(self, region: Region) -> Item:
        known = next((entry for entry in self._items if entry[0] == region), None)
        return self._keep(*known) if known else self.renewed(region)

    def renewed(self, region: Region) -> Item:
        """For a check, whose count of work must not depend on what has been asked before."""
        return self._keep(region, self._make(region))

    def _keep(self, region: Region, item: Item) -> Item:
        self._items = [(region, item), *(entry for entry in self._items if entry[0] != region)][:_KEPT]
        return item
