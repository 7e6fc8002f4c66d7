"""Which chip some text is checked for, and how sure that is."""

from typing import NamedTuple

from sass_lsp.sass.table import ASSUMED_CHIP, Table, table_for

# Those that nvdisasm 12.9 or 13.5 accepts, from Volta on. Earlier ones have 64-bit words and another syntax.
_PLAIN = (70, 72, 75, 80, 86, 87, 88, 89)
_WITH_VARIANTS = (100, 101, 103, 107, 110, 120, 121)
CHIPS = (
    *(f"sm_{number}" for number in _PLAIN),
    "sm_90",
    "sm_90a",
    *(f"sm_{number}{variant}" for number in _WITH_VARIANTS for variant in ("", "a", "f")),
)


class Chip(NamedTuple):
    name: str
    assumed: bool

    @classmethod
    def named(cls, name: str | None) -> "Chip":
        return cls(name or ASSUMED_CHIP, name is None)

    @property
    def known(self) -> bool:
        return self.name in CHIPS

    @property
    def table(self) -> Table | None:
        return table_for(self.name)
