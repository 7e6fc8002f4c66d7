"""An instruction's operands as expressions."""

import re
import struct
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.ir.effects import ONES, Expr, Input, Reg, apply, both, field
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.chips import generation
from sass_lsp.isa.amdgcn.encoding import profiles, registers
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import Register
from sass_lsp.isa.amdgcn.encoding.templates import VALUES

Words = tuple[Expr, ...]


def bit_of(registers: RegSet) -> int:
    return (registers & -registers).bit_length() - 1


EXEC, VCC, SCC, M0 = (Reg(bit_of(each)) for each in (registers.EXEC, registers.VCC, registers.SCC, registers.M0))

# Later generations spell the same operations in other ways.
_SYNONYMS = {"_dual_": "_", "_nc_": "_", "_co_ci_": "c_", "_co_": "_", "and_not1": "andn2", "or_not1": "orn2"}
_SYNONYMS |= {"ds_load": "ds_read", "ds_storexchg": "ds_wrxchg", "ds_store": "ds_write"}
_SYNONYMS |= {"_2addr_stride64": "2st64", "_2addr": "2"}
_SYNONYM = re.compile("|".join(_SYNONYMS))
_SELECTIONS = {"DWORD": (0, 32), "WORD_0": (0, 16), "WORD_1": (16, 16)} | {f"BYTE_{n}": (8 * n, 8) for n in range(4)}


class Line(NamedTuple):
    """One operation, of which a VOPD pair has two."""

    name: str
    targets: tuple[Words, ...]  # each has a `Reg` for each word, or None
    sources: tuple[Words, ...]  # at least two words of each
    modifiers: tuple[tuple[str, object], ...]
    generation: int
    wave: int

    def number(self, modifier: str) -> int | None:
        value = dict(self.modifiers).get(modifier, 0)
        return value if isinstance(value, int) else None

    def has(self, *modifiers: str) -> bool:
        return any(name in modifiers for name, _ in self.modifiers)

    def mask(self, first: Reg) -> Words:
        return first, Reg(first.bit + 1) if self.wave == 64 else 0

    @property
    def is_active(self) -> Expr:
        return is_active(self.wave)

    def ballot(self, condition: Expr) -> Words:
        return tuple(apply("ballot", both(self.is_active, condition), half) for half in range(self.wave // 32))


@lru_cache(maxsize=2)
def is_active(wave: int) -> Expr:
    return apply("own_bit", EXEC, Reg(EXEC.bit + 1) if wave == 64 else 0)


def lines_of(decoded: DecodedInstruction, wave: int) -> tuple[Line, ...]:
    template = decoded.template or decoded
    if decoded.form is None or template.encoding is None:
        return ()
    lifted = dict(zip(template.lifted, decoded.lifted, strict=False))
    return tuple(_line(match, lifted, decoded, wave) for match in template.encoding.matches)


@lru_cache(maxsize=4096)
def _plain_name(mnemonic: str) -> str:
    return _SYNONYM.sub(lambda match: _SYNONYMS[match[0]], mnemonic)


def _line(match: Match, lifted: dict[str, str], decoded: DecodedInstruction, wave: int) -> Line:
    written, targets, sources = profiles.written_slots(match.form), list[Words](), list[Words]()
    modifiers = {name: value if isinstance(value, int | str) else None for name, value in match.values.items()}
    for name in modifiers:
        modifiers[name] = VALUES[lifted[f"{name}:4"]].number if f"{name}:4" in lifted else modifiers[name]
    for slot, operand in match.operands.items():
        own = VALUES[lifted[operand.term.token.text]].number if operand.term.token.text in lifted else None
        words = _words(operand, own, decoded.writes if slot in written else decoded.reads)
        if slot in written:
            targets.append(words)
            continue
        offset, width = _SELECTIONS.get(str(modifiers.get(f"src{len(sources)}_sel")), (0, 32))
        first = field(words[0], offset, width, "sext" in operand.marks and width < 32)
        sources.append((None, None) if operand.marks & {"neg", "abs"} else (first, *words[1:], 0)[: max(2, len(words))])
    age = generation(match.table.chip)
    return Line(_plain_name(match.form.mnemonic), tuple(targets), tuple(sources), tuple(modifiers.items()), age, wave)


def _words(operand: Operand, lifted: int | None, touched: RegSet) -> Words:
    if register := operand.register:
        register = register if lifted is None else register._replace(first=lifted)
        if not register.mask or register.half:
            return (0, 0) if register.file == "null" else (None, None)
        return tuple(_register(register, word, touched) for word in range(register.width))
    value = operand.value if lifted is None else lifted
    if isinstance(value, float):
        return (int.from_bytes(struct.pack("<f", value), "little") if abs(value) < 1e38 else None), None
    if value is None:  # `off`, or what the linker fills in
        return (0, 0) if operand.token.text == "off" else (Input(operand.token.text), None)
    return value & ONES, value >> 32 & ONES


def _register(register: Register, word: int, touched: RegSet) -> Expr:
    if register.file != "v":
        return Reg(bit_of(register.mask) + word * (1 + register.is_vector))
    if not touched >> registers.SPELT_BITS:
        return Reg(bit_of(Register("v").mask) + 2 * (register.first + word))
    banks = (registers.in_bank(Register("v", register.first + word), bank) & touched for bank in range(4))
    found = [Reg(bit_of(each)) for each in banks if each]
    return found[0] if len(found) == 1 else None
