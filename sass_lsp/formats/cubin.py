"""The functions of a cubin. Each has a section of its own."""

import struct
from collections.abc import Callable, Iterator
from functools import cached_property

from sass_lsp.formats import elf, nv_info
from sass_lsp.formats.nv_lines import line_tables
from sass_lsp.isa.machine_code import Frames, MachineCode, Relocation

_TEXT = ".text."
_NEW_FLAGS = 8  # the version of the ABI from which on the chip is in their second byte


class Cubin:
    features = ""

    def __init__(self, file: elf.Elf, chip: str) -> None:
        """`chip` is what the container says, which may have a letter that the flags lack."""
        number = file.flags >> 8 * (file.abi_version >= _NEW_FLAGS) & 0xFF
        self._file, self.chip = file, chip if chip.rstrip("af") == f"sm_{number}" else f"sm_{number}"

    def functions(self, is_wanted: Callable[[str], bool]) -> Iterator[MachineCode]:
        for number, section in enumerate(self._file.sections):
            name = elf.plain_name(section.name.removeprefix(_TEXT))
            if section.is_code and section.name.startswith(_TEXT) and is_wanted(name):
                yield self._function(name, number, section)

    def sources(self, function: MachineCode) -> dict[int, Frames]:
        return self._line_tables.get(_TEXT + function.name, {})

    @cached_property
    def _line_tables(self) -> dict[str, dict[int, Frames]]:
        return line_tables(self._file)

    def _function(self, name: str, number: int, section: elf.Section) -> MachineCode:
        file, code = self._file, bytes(self._file.contents(section))
        own, shared = (file.named.get(f".nv.{kind}.{name}") for kind in ("info", "shared"))
        attributes = list(nv_info.attributes(file.contents(own))) if own else []
        relocations = file.relocations(section.name)
        return MachineCode(
            name,
            self.chip,
            code,
            labels={symbol.value: symbol.name for symbol in self._subroutines.get(number, ()) if symbol.value},
            relocations={each.offset: Relocation(each.kind, each.symbol.name, each.addend) for each in relocations},
            jump_tables=nv_info.jump_tables(attributes, len(code)),
            registers=self._register_counts.get(name) or section.info >> 24 or None,
            launch=nv_info.launch(attributes)._replace(shared_bytes=shared.size if shared else 0),
            parameters=nv_info.parameters(attributes),
        )

    @cached_property
    def _subroutines(self) -> dict[int, list[elf.Symbol]]:
        """By section."""
        found: dict[int, list[elf.Symbol]] = {}
        for symbol in self._file.symbols:
            if symbol.kind == elf.FUNCTION:
                found.setdefault(symbol.section, []).append(symbol)
        return found

    @cached_property
    def _register_counts(self) -> dict[str, int]:
        section, symbols = self._file.named.get(".nv.info"), self._file.symbols
        attributes = nv_info.attributes(self._file.contents(section)) if section else ()
        records = (
            struct.unpack("<II", value) for key, value in attributes if key == nv_info.REGISTERS and len(value) == 8
        )
        return {symbols[number].name: count for number, count in records if number < len(symbols)}
