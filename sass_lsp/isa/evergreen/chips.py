"""The four families, and llc's names for their chips."""

from enum import Enum


class Family(Enum):
    # In the order in which they are tried when nothing names the chip.
    EVERGREEN = "evergreen"
    CAYMAN = "cayman"
    R700 = "r700"
    R600 = "r600"

    __hash__ = object.__hash__  # Enum's own is slow, and every cache of the codec has a family in its key

    @property
    def is_early(self) -> bool:
        return self in (Family.R600, Family.R700)


FAMILY_OF_CHIP = {
    **dict.fromkeys(("r600", "r630", "rs880", "rv670"), Family.R600),
    **dict.fromkeys(("rv710", "rv730", "rv770"), Family.R700),
    **dict.fromkeys(("cedar", "redwood", "juniper", "cypress", "sumo", "barts", "turks", "caicos"), Family.EVERGREEN),
    "cayman": Family.CAYMAN,
}
