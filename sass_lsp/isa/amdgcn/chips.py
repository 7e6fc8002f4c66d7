"""The chips, and what they differ in beyond their tables."""

from functools import cache
from typing import NamedTuple

FAMILIES = (
    *("gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950"),
    *("gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1201", "gfx1250"),
)
# Each of the others has its family's encodings. The table lists the few mnemonics in which it differs.
FAMILY_OF_CHIP = {
    **{family: family for family in FAMILIES},
    **dict.fromkeys(("gfx802", "gfx805"), "gfx803"),
    **dict.fromkeys(("gfx902", "gfx904", "gfx909", "gfx90c", "gfx9-generic"), "gfx900"),
    **dict.fromkeys(("gfx940", "gfx941", "gfx9-4-generic"), "gfx942"),
    **dict.fromkeys(("gfx1011", "gfx1012", "gfx1013", "gfx10-1-generic"), "gfx1010"),
    **dict.fromkeys((*(f"gfx103{stepping}" for stepping in range(1, 7)), "gfx10-3-generic"), "gfx1030"),
    **dict.fromkeys(("gfx1101", "gfx1102", "gfx1103", "gfx11-generic"), "gfx1100"),
    **dict.fromkeys(("gfx1151", "gfx1152", "gfx1153"), "gfx1150"),
    **dict.fromkeys(("gfx1200", "gfx12-generic"), "gfx1201"),
    "gfx1251": "gfx1250",
}
ASSUMED_CHIP = "gfx942"
UNIFIED = ("gfx90a", "gfx942", "gfx950")  # their VGPRs and AGPRs are one file
_GENERIC_VERSIONS = {
    "gfx9-generic": (9, 0, 0),
    "gfx9-4-generic": (9, 4, 0),
    "gfx10-1-generic": (10, 1, 0),
    "gfx10-3-generic": (10, 3, 0),
    "gfx11-generic": (11, 0, 3),
    "gfx12-generic": (12, 0, 0),
}


def version(chip: str) -> tuple[int, int, int]:
    """The number, minor and stepping that llvm-mc predefines as `.amdgcn.gfx_generation_*`."""
    return _GENERIC_VERSIONS.get(chip) or (int(chip[3:-2]), int(chip[-2], 16), int(chip[-1], 16))


@cache
def generation(chip: str) -> int:
    return version(chip)[0]


def wave_sizes(chip: str) -> tuple[int, ...]:
    """The first is llvm-mc's default."""
    return (64,) if generation(chip) <= 9 else (32,) if FAMILY_OF_CHIP[chip] == "gfx1250" else (32, 64)


def scalar_count(chip: str) -> int:
    return 102 if generation(chip) <= 9 else 106


def trap_register_count(chip: str) -> int:
    return 12 if generation(chip) == 8 else 16


def has_long_literals(chip: str) -> bool:
    """Of 64 bits."""
    return FAMILY_OF_CHIP[chip] == "gfx1250"


class Chip(NamedTuple):
    name: str
    assumed: bool = False

    @property
    def family(self) -> str | None:
        """None for a chip without a table."""
        return FAMILY_OF_CHIP.get(self.name)
