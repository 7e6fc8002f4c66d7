"""Reads the rows of data/wait_states.toml and data/clashes.toml, and tells which of them an instruction is part of.

A row is about two instructions that have a register in common:

    first = "valu !matrix: results"    any class before the colon will do, but none that has a `!`
    second = "dpp: reads results"      behind the colon stand the operands that count
    registers = "vectors"              if only some registers count

hazards/classes.py has the classes, and hazards/operands.py the operands.
"""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from sass_lsp.base.sequences import Memo
from sass_lsp.ir.registers import EVERYTHING, RegSet
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.hazards.classes import SGPRS, classes_of, passes_of
from sass_lsp.isa.amdgcn.hazards.operands import Selection, hardware_register, selection

_REGISTERS = {
    "any": EVERYTHING,
    "scalars": registers.SCALARS & ~registers.SCC,
    "sgprs": SGPRS,
    "vectors": registers.VECTORS,
    "vgprs": registers.Register("v", 0, 256).mask,
    **{name: registers.named(name).mask for name in ("vcc", "exec", "m0")},
    "mode": hardware_register(1),
    "trap_status": hardware_register(3),
}
_UNUSUAL = frozenset(("any", "hardware_register", "zero_tests"))
_PASSES = (2, 4, 8, 16)
_MOST_TEMPLATES = 20_000


class Side(NamedTuple):
    wanted: frozenset[str]
    unwanted: frozenset[str]
    operands: tuple[str, ...]

    def takes(self, classes: Collection[str]) -> bool:
        return not (self.wanted and self.wanted.isdisjoint(classes)) and self.unwanted.isdisjoint(classes)


@dataclass(frozen=True, eq=False)
class Row:
    first: Side
    second: Side
    registers: RegSet
    why: str
    source: str
    is_cautious: bool = False  # only LLVM asks for it, and AMD's own kernels do without
    when: str = ""  # other_opcode, or same_registers or other_registers for the two sets of operands
    states: int | list[int] = 0  # a list is for a first instruction of 2, 4, 8 and 16 passes

    mode: str = ""  # see hazards/clashes.py
    until: Side | None = None  # an instruction that ends the danger
    most_valus: int = 1000  # in between
    most_transcendentals: int = 1000
    then: Side | None = None  # a third instruction, which is then the one in danger
    then_until: Side | None = None
    remedy: str = ""  # an instruction

    def states_after(self, passes: int) -> int:
        return self.states if isinstance(self.states, int) else self.states[_PASSES.index(passes)]


class Part(NamedTuple):
    """Of a template, in the rows for one chip. A set of rows is an integer."""

    firsts: int = 0
    seconds: int = 0
    classes: Collection[str] = ()
    horizon: int = 0  # no later instruction needs more states after it
    passes: int = 0
    enders: int = 0  # the rows whose danger it ends


class Rows:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # The rows whose two instructions need have no register in common that they read or write.
        self.unusual = sum(
            1 << number
            for number, row in enumerate(rows)
            if _UNUSUAL.intersection((*row.first.operands, *row.second.operands))
        )
        self.parts = Memo(self._part, _MOST_TEMPLATES)
        self._selections = Memo[tuple[DecodedInstruction, tuple[str, ...], RegSet], Selection](
            lambda key: selection(*key), 4 * _MOST_TEMPLATES
        )

    def registers(self, decoded: DecodedInstruction, side: Side, row: Row) -> RegSet:
        return self._selections[decoded.template or decoded, side.operands, row.registers].of(decoded)

    def _part(self, template: DecodedInstruction) -> Part:
        if template.form is None or not self.rows:
            return Part()
        classes, firsts, seconds, horizon = classes_of(template), 0, 0, 0
        for number, row in enumerate(self.rows):
            if row.first.takes(classes) and self.registers(template, row.first, row):
                firsts |= 1 << number
                horizon = max(horizon, row.states_after(passes_of(template)))
            if row.second.takes(classes) and self.registers(template, row.second, row):
                seconds |= 1 << number
        enders = sum(1 << number for number, row in enumerate(self.rows) if row.until and row.until.takes(classes))
        return Part(firsts, seconds, classes, horizon, passes_of(template), enders)


@cache
def rows_for(name: str, family: str, is_cautious: bool = False) -> Rows:
    table = _table(name)
    chosen = (
        each
        for each in table["rows"]
        if any(family in table["chips"].get(group, [group]) for group in each["chips"].split())
    )
    rows = [_row(each, table["sources"]) for each in chosen]
    return Rows([row for row in rows if is_cautious or not row.is_cautious])


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("sass_lsp.isa.amdgcn").joinpath("data", f"{name}.toml").read_text("utf-8"))


def _row(fields: dict[str, Any], sources: dict[str, str]) -> Row:
    sides = {key: _side(fields[key]) for key in ("first", "second", "until", "then", "then_until") if key in fields}
    own: dict[str, Any] = (
        fields | sides | {"registers": _REGISTERS[fields.get("registers", "any")], "source": sources[fields["source"]]}
    )
    return Row(**{key: value for key, value in own.items() if key != "chips"})


def _side(text: str) -> Side:
    classes, _, operands = text.partition(":")
    wanted = frozenset(name for name in classes.split() if name[0] != "!")
    return Side(wanted, frozenset(name[1:] for name in classes.split() if name[0] == "!"), tuple(operands.split()))
