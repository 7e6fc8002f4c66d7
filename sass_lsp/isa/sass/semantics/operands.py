"""An instruction's operands as expressions."""

import struct
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.ir import effects
from sass_lsp.ir.effects import ONES, TRUE, Expr, Input, Reg, apply, both, inverse, total
from sass_lsp.isa.sass.encoding.templates import Template, atom_of
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.ide import descriptions
from sass_lsp.isa.sass.registers import FIRST_BITS
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Atom, Statement

_BLOCK_SIZES = {str(each.name): each for each in effects.BLOCK_SIZE}
_SCALES = {".X4": 2, ".X8": 3, ".X16": 4}
_SIGNS = frozenset("-~!")


class Term(NamedTuple):
    pattern: str
    atoms: tuple[Atom, ...]
    marks: frozenset[str]  # without .reuse
    chip: str

    @property
    def is_predicate(self) -> bool:
        return self.pattern in ("P", "UP")

    @property
    def bit(self) -> int | None:
        """Of its first register, unless that is RZ or PT."""
        register = _atom_value(self.atoms[0]) if self.atoms else None
        return register.bit if isinstance(register, Reg) else None

    def word(self, number: int = 0) -> Expr:
        """Without its marks."""
        if self.pattern.startswith("c["):
            return self._constant(number)
        return _atom_value(self.atoms[0], number) if self.atoms else None

    def value(self, number: int = 0) -> Expr:
        """Only the low word of a negated pair is known."""
        word = self.word(number)
        if not self.marks:
            return word
        if not self.marks <= _SIGNS or (number and "-" in self.marks):
            return None
        return apply("subtract", 0, word) if "-" in self.marks else inverse(word)

    @property
    def address(self) -> Expr:
        terms = list(map(_atom_value, self.atoms))
        for mark in self.marks.intersection(_SCALES):
            terms[0] = apply("shift_left", terms[0], _SCALES[mark])
        return total(*terms)

    def _constant(self, number: int) -> Expr:
        bank, *parts = map(_atom_value, self.atoms)
        if not all(isinstance(each, int) for each in (bank, *parts)):
            return apply("constant", total(*parts, 4 * number, apply("shift_left", bank, 20)))
        offset = sum(each for each in parts if isinstance(each, int)) + 4 * number
        name = descriptions.of_constant(self.chip, offset) if bank == 0 else ""
        return _BLOCK_SIZES.get(name) or Input(f"c[{bank:#x}][{offset:#x}]")


def _atom_value(atom: Atom, word: int = 0) -> Expr:
    kind, value = atom.kind, atom.value
    if isinstance(value, float):
        return int.from_bytes(struct.pack("<f", value), "little") if abs(value) < 1e38 else None
    if isinstance(value, str):  # a name, for which the linker puts a number
        return Input(value)
    if kind not in FIRST_BITS:
        return value >> 32 * word & ONES
    if value == kinds.ZERO:
        return TRUE if kind in ("P", "UP") else 0
    return Reg(FIRST_BITS[kind] + value + word)


class Line(NamedTuple):
    mnemonic: str
    modifiers: tuple[str, ...]  # without their dots
    terms: tuple[Term, ...]
    guard: Expr

    def has(self, *modifiers: str) -> bool:
        """Any of them."""
        return any(each in self.modifiers for each in modifiers)

    @property
    def sign(self) -> str:
        return "u" if self.has("U32", "U64") else "s"

    @property
    def condition(self) -> Expr:
        """Its guard, and each predicate among its operands."""
        condition = self.guard
        for term in self.terms:
            condition = both(condition, term.value()) if term.is_predicate else condition
        return condition


def line_at(function: SassFunction, index: int) -> Line:
    assert function.table
    guard = function.guards[index]
    when: Expr = TRUE if guard is None else Reg(guard.registers.bit_length() - 1) if guard.registers else TRUE
    when = inverse(when) if guard and not guard.outcome else when
    if line := function.irregular.get(index):
        assert line.statement
        return _line(line.statement, line.statement.atoms(), when, function.table.chip)
    return _instance(function.templates[index], function.operands[index], when, function.table.chip)


@lru_cache(maxsize=20_000)
def _instance(template: Template, operands: tuple[str, ...], guard: Expr, chip: str) -> Line:
    assert template.statement
    atoms = zip(template.statement.atoms(), template.spellings(operands), strict=True)
    return _line(template.statement, [own if own.text == text else atom_of(text) for own, text in atoms], guard, chip)


def _line(statement: Statement, atoms: list[Atom], guard: Expr, chip: str) -> Line:
    terms, first = [], 0
    for operand in statement.operands:
        marks = frozenset(mark.text for mark in operand.marks if mark.text != ".reuse")
        terms.append(Term(operand.pattern, tuple(atoms[first : first + len(operand.atoms)]), marks, chip))
        first += len(operand.atoms)
    mnemonic, *modifiers = statement.name.upper().split(".")
    return Line(mnemonic, tuple(modifiers), tuple(terms), guard)
