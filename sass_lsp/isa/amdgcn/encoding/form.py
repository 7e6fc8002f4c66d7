"""One encoding of one mnemonic: what each operand accepts, which modifiers it has, and where their bits go."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from sass_lsp.base.bits import Bits
from sass_lsp.isa.amdgcn.ops import AmdgcnOp, op_named

ZERO_CODE, LONG_LITERAL_CODE, LITERAL_CODE = 128, 254, 255  # among the codes of a scalar source
_ONCE_VOP2 = ("v_readlane_b32", "v_writelane_b32")  # LLVM keeps the suffix that they had on the first GCN chips


class Run(NamedTuple):
    """The registers of one file in one operand."""

    base: int  # the operand's bits for number 0
    shift: int  # negative where the low bits of the number are dropped
    step: int = 1  # the alignment
    limit: int = 256

    def bits(self, number: int) -> int:
        return self.base + (number << self.shift if self.shift >= 0 else number >> -self.shift)


class Number(NamedTuple):
    base: int
    positions: Bits
    low: int
    high: int  # the assembler may take more than the bits can hold

    def holds(self, value: int) -> bool:
        return -(1 << self.positions.width) <= 2 * value < 2 << self.positions.width


@dataclass(frozen=True, eq=False)
class Slot:
    """Each number here is the value of the word's bits under `mask`."""

    mask: int
    width: int  # in registers; 0 if the modifiers decide
    files: dict[str, Run] = field(default_factory=dict)  # v, a, s and ttmp
    names: dict[str, int] = field(default_factory=dict)  # vcc, m0, off, attr0.x and the like
    marks: dict[str, int] = field(default_factory=dict)  # neg, abs, sext, and h for an upper half
    is_half: bool = False  # its VGPR is written v0.l or v0.h
    number: Number | None = None  # it is a plain field
    constants: Run | None = None  # by source code
    takes_inline: bool = False
    inline_types: tuple[str, ...] = ()  # those in which the bit patterns of the inline constants are inline too
    takes_float_names: bool = False  # 1.0 and its kin are inline
    literal_bits: int = 0  # the size of an integer that it takes as a literal
    float_format: str = ""  # what a fraction becomes
    folds_marks: bool = False  # neg and abs of a constant change the constant

    @cached_property
    def marked_mask(self) -> int:
        return reduce(or_, self.marks.values(), self.mask)

    @property
    def has_long_constants(self) -> bool:
        """They have 64 bits. Those of a packed pair of floats have 32."""
        return "f64" in self.inline_types or self.literal_bits == 64


@dataclass(frozen=True, eq=False)
class Modifier:
    group: str  # only one of a group can be given
    mask: int
    spellings: dict[str, int] = field(default_factory=dict)  # by what follows the colon; "" for a flag
    number: Number | None = None
    entries: tuple[int | None, ...] = ()  # of a list: each one's lowest bit as a number; None if it must be 0
    entry_limit: int = 0
    base: int = 0  # for a list of zeros


@dataclass(frozen=True, eq=False)
class Profile:
    slots: tuple[Slot, ...]
    modifiers: dict[str, Modifier]
    required: tuple[str, ...]  # groups
    refused_orders: frozenset[str]  # "clamp op_sel" if the second cannot follow the first
    definitions: int  # the first so many register operands are written
    tied: tuple[int, ...]  # those of them that are read too
    reads: tuple[str, ...]  # implicitly
    writes: tuple[str, ...]
    # Of an image's address, by `dim` and `a16`: the widths of one range, and those of the members of a list.
    address_widths: dict[str, list[int]] = field(default_factory=dict)
    address_lists: dict[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Form:
    mnemonic: str
    suffix: str  # as LLVM prints it
    format: str  # VOP2, VOP3 DPP, SMEM
    size: int  # in bytes, without a literal
    word: int
    wave: int  # 0 for every size that the chip has
    profile: Profile
    is_transcendental: bool = False
    passes: int = 0  # of an MFMA
    may_omit_vcc: bool = False

    @cached_property
    def op(self) -> AmdgcnOp:
        return op_named(self.mnemonic)

    @cached_property
    def is_vector(self) -> bool:
        return self.mnemonic.startswith("v_")

    @cached_property
    def side(self) -> str:
        """X or Y for one half of a pair."""
        return self.format[-1] if self.format.startswith("VOPD") else ""

    @property
    def encoding_suffix(self) -> str:
        """The one that asks for this form, though LLVM prints none where a mnemonic has only one."""
        if self.suffix or "DPP" in self.format:
            return self.suffix or "_dpp"
        return "_e64" if self.format.startswith(("VOP3", "VINTERP")) and self.mnemonic not in _ONCE_VOP2 else "_e32"
