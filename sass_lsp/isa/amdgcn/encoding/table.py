"""A chip's forms, from data/forms.table and data/parts.table. A mnemonic is parsed when it is first met."""

import json
import re
from collections import defaultdict
from functools import cache, cached_property
from importlib import resources
from typing import Any

from sass_lsp.base.bits import Bits
from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP, generation
from sass_lsp.isa.amdgcn.encoding.form import Form, Modifier, Number, Profile, Run, Slot

SUFFIXES = ("_e32", "_e64_dpp", "_e64", "_dpp", "_sdwa")
_SUFFIX = re.compile(f"({'|'.join(SUFFIXES)})?$")


def split_suffix(name: str) -> tuple[str, str]:
    suffix = _SUFFIX.search(name)
    assert suffix
    return name[: suffix.start()], suffix[0]


def opcode_key(word: int, chip: str) -> int:
    """The format's first six bits; for VOP3, which has most forms, also the opcode."""
    is_vop3 = word >> 26 & 63 == (0b110100 if generation(chip) <= 9 else 0b110101)
    return word & (0xFFFF_0000 if is_vop3 else 0xFC00_0000)


def _rows(name: str) -> list[str]:
    return resources.files("sass_lsp.isa.amdgcn").joinpath("data", f"{name}.table").read_text("utf-8").splitlines()


@cache
def _parts() -> dict[str, str]:
    return {key: text for key, _, text in (row.partition("\t") for row in _rows("parts"))}


@cache
def _records() -> dict[str, list[str]]:
    records = defaultdict(list)
    for row in _rows("forms"):
        records[row[: row.index("\t")]].append(row)
    return dict(records)


def _part(key: str) -> Any:
    return json.loads(_parts()[key])


def _number(values: list[Any] | None) -> Number | None:
    return Number(values[0], Bits.parse(values[1]), *values[2:]) if values else None


@cache
def _slot(key: str) -> Slot:
    values = _part(key)
    values["files"] = {file: Run(*run) for file, run in values.get("files", {}).items()}
    values["names"] = _part(values["names"]) if "names" in values else {}
    values["constants"] = Run(*values["constants"]) if "constants" in values else None
    return Slot(**values | {"number": _number(values.get("number"))})


@cache
def _modifier(key: str) -> Modifier:
    values = _part(key)
    return Modifier(**values | {"number": _number(values.get("number"))})


@cache
def _profile(key: str) -> Profile:
    values = _part(key)
    return Profile(
        tuple(map(_slot, values["slots"])),
        {name: _modifier(each) for name, each in _part(values["modifiers"]).items()},
        tuple(values["required"]),
        frozenset(_part(values["refused_orders"])),
        values["definitions"],
        tuple(values["tied"]),
        tuple(values["reads"]),
        tuple(values["writes"]),
        _part(values["address_widths"]),
        _part(values["address_lists"]),
    )


@cache
def _form(row: str) -> Form:
    mnemonic, suffix, format_name, size, word, wave, profile, traits, _ = row.split("\t")
    passes = int(traits) if traits.isdigit() else 0
    own = (int(size), int(word, 16), int(wave), _profile(profile), "t" in traits, passes, "v" in traits)
    return Form(mnemonic, suffix, format_name, *own)


class Table:
    """`chip` is the family. `name` differs from it for a chip that lacks or adds some mnemonics."""

    def __init__(self, name: str) -> None:
        self.name, self.chip = name, FAMILY_OF_CHIP[name]
        self._facts = _part(self.chip)
        differences = _part(name) if name != self.chip else {}
        self._differing = frozenset(differences.get("mnemonics", ()))
        self.aliases: dict[str, str] = self._facts["aliases"] | differences.get("aliases", {})
        self.spellings: dict[str, int] = self._facts["spellings"]  # as printed, such as instid0(VALU_DEP_1)
        # Such as vmcnt: its bits, and the number when no field waits.
        self.fields = {name: (Bits.parse(bits), default) for name, (bits, default) in self._facts["fields"].items()}
        self.forms, self.names = cache(self._forms), cache(self._names)

    def _names(self, kind: str) -> dict[str, int]:
        """All that the assembler takes, of "registers", "messages", "operations" or "formats"."""
        names: dict[str, int] = _part(self._facts["names"][kind])
        return names

    def _own_rows(self, mnemonic: str) -> list[str]:
        mnemonic = self.aliases.get(mnemonic, mnemonic)
        marker = f" {(self.name if mnemonic in self._differing else self.chip)[3:]} "
        return [row for row in _records().get(mnemonic, ()) if marker in row.rpartition("\t")[2] + " "]

    def _forms(self, mnemonic: str) -> list[Form]:
        """In the order in which the assembler tries them."""
        return list(map(_form, self._own_rows(mnemonic)))

    def has(self, mnemonic: str) -> bool:
        return bool(self._own_rows(mnemonic))

    def forms_starting(self, key: int) -> list[Form]:
        """Those with this `opcode_key`."""
        return list(map(_form, self._rows_by_key.get(key, ())))

    @cached_property
    def _rows_by_key(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for row in (row for mnemonic in _records() if mnemonic not in self.aliases for row in self._own_rows(mnemonic)):
            found[opcode_key(int(row.split("\t")[4], 16), self.chip)].append(row)
        return dict(found)

    @cached_property
    def mnemonics(self) -> list[str]:
        return list(filter(self.has, _records()))


@cache
def load_table(chip: str) -> Table:
    """A chip that has just its family's instructions shares that table."""
    family = FAMILY_OF_CHIP[chip]
    return Table(chip) if chip == family or chip in _parts() else load_table(family)
