"""The ALU opcodes of each family, from data/opcodes.csv, and the descriptions of all mnemonics."""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

from sass_lsp.isa.evergreen.chips import Family


@dataclass(frozen=True, eq=False)
class Opcode:
    name: str  # llc's where it has one, else AMD's
    encoding: str  # op2, op3 or lds
    number: int
    sources: int
    slots: str  # xyzwt, xyzw, t, x, all4 (fills x y z w) or xyz+ (fills x y z, and may fill w)
    kinds: frozenset[str]  # pred, kill, mova, reduce, cube, ret, f64, interp, chained
    printed_by_llc: bool

    @property
    def fills_several_slots(self) -> bool:
        return self.slots in ("all4", "xyz+")

    @cached_property
    def is_special(self) -> bool:
        return bool(self.kinds) or self.fills_several_slots or self.name == "GROUP_BARRIER"


def _read(name: str) -> str:
    return resources.files("sass_lsp.isa.evergreen").joinpath("data", name).read_text("utf-8")


@cache
def alu_opcodes(family: Family) -> dict[str, Opcode]:
    """By llc's names, and then by those of AMD's that are left."""
    by_llc, by_amd = {}, {}
    for row in csv.DictReader(_read("opcodes.csv").splitlines()):
        if row[family.value]:
            number, slots = row[family.value].split()
            kinds = frozenset(row["kinds"].split())
            name = row["llc"] or row["amd"]
            opcode = Opcode(name, row["encoding"], int(number, 16), int(row["sources"]), slots, kinds, bool(row["llc"]))
            by_llc[name] = by_amd[row["amd"]] = opcode
    return by_llc | {name: opcode for name, opcode in by_amd.items() if name not in by_llc}


@cache
def opcodes_by_number(family: Family) -> dict[tuple[str, int], Opcode]:
    opcodes = reversed([opcode for name, opcode in alu_opcodes(family).items() if name == opcode.name])
    return {(opcode.encoding, opcode.number): opcode for opcode in opcodes}


@cache
def _descriptions() -> dict[str, str]:
    return dict(tomllib.loads(_read("descriptions.toml"))["mnemonics"])


def describe(mnemonic: str) -> str:
    return _descriptions().get(mnemonic, "")
