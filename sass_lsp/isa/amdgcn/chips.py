"""The chips, and what they differ in beyond their tables."""

from typing import NamedTuple

FAMILIES = ("gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201")
# Each of the others runs the instructions of the chip that has the table.
FAMILY_OF_CHIP = {
    **{family: family for family in FAMILIES},
    **dict.fromkeys(("gfx902", "gfx909", "gfx90c"), "gfx900"),
    **dict.fromkeys(("gfx940", "gfx941"), "gfx942"),
    **dict.fromkeys((f"gfx103{stepping}" for stepping in range(1, 7)), "gfx1030"),
    **dict.fromkeys(("gfx1101", "gfx1102", "gfx1103"), "gfx1100"),
    "gfx1200": "gfx1201",
}
ASSUMED_CHIP = "gfx942"
UNIFIED = ("gfx90a", "gfx942", "gfx950")  # their VGPRs and AGPRs are one file


def generation(chip: str) -> int:
    return int(chip[3:-2])


def version(chip: str) -> tuple[int, int, int]:
    return generation(chip), int(chip[-2]), int(chip[-1], 16)


def scalar_count(chip: str) -> int:
    return 102 if generation(chip) == 9 else 106


class Chip(NamedTuple):
    name: str
    assumed: bool = False

    @property
    def family(self) -> str | None:
        """None for a chip without a table."""
        return FAMILY_OF_CHIP.get(self.name)
