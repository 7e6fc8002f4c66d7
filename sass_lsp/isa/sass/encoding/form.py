"""A form: one way of printing one opcode, and where each printed part sits in the word."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.floats import FORMATS
from sass_lsp.isa.sass.syntax import statement as kinds

WORD_BYTES = 16
OPCODE = Bits.parse("0-11,91")
GUARD = Bits.parse("12-15")
GUARD_NUMBER = Bits.parse("12-14")
SCHEDULE = Bits.parse("105-121")
REUSE = Bits.parse("122-125")
ALWAYS = 7  # the guard @PT
# The guard and the schedule are the same in every form, so forms leave them out.
FORM_MASK = (1 << 8 * WORD_BYTES) - 1 & ~GUARD.mask & ~SCHEDULE.mask

_ATOM = re.compile(r"[A-Z]+")
_SEPARATOR = re.compile(r"(, | (?!\[))")
_SYMBOL_KEYS = [
    (r"SR(_.*|Z|\d+)", "SR"),
    (r"PR", "P"),
    (r"UPR", "UP"),
    (r"Rpc.*", "PC"),
    (r"[123]D", "D"),
    (r"ARRAY_.*", "ARRAY_D"),
    (r"TEX_.*", "TEX"),
    (r"[PNZ]{8}", "SwzAdd"),
    (r".*", "SNOWFLAKE"),
]


@dataclass(frozen=True)
class Field:
    """A register or number: value = raw * scale + bias, with raw read as signed if `signed`."""

    kind: str
    bits: Bits
    scale: int = 1
    bias: int = 0
    signed: bool = False
    relative: bool = False  # the value counts from the next instruction
    float_format: str = ""
    reserved: tuple[int, ...] = ()  # raw values that nvdisasm does not decode
    nans: tuple[int, ...] = ()  # the text hides a NaN's payload; these are the ones that compilers use

    @cached_property
    def zero_number(self) -> int | None:
        """The number that prints as RZ or PT: all ones, at the width that the register file has on this chip."""
        if self.kind not in kinds.ZERO_NAMES:
            return None
        return {"R": 255, "UR": 255 if self.bits.width > 6 else 63}.get(self.kind, 7)

    @cached_property
    def limits(self) -> tuple[int, int]:
        half = 1 << self.bits.width >> 1
        raws = (-half, half - 1) if self.signed else (0, (1 << self.bits.width) - 1)
        low, high = sorted(raw * self.scale + self.bias for raw in raws)
        return low, high

    def value(self, raw: int) -> int:
        if self.signed and raw >> self.bits.width - 1:
            raw -= 1 << self.bits.width
        number = raw * self.scale + self.bias
        return kinds.ZERO if self.zero_number and number >= self.zero_number else number

    def raw(self, value: int) -> int:
        """The inverse of `value`, for a value within the limits and on the scale."""
        if value == kinds.ZERO and self.zero_number is not None:
            value = self.zero_number
        return (value - self.bias) // self.scale & (1 << self.bits.width) - 1

    def spell(self, raw: int, address: int = 0) -> str:
        if self.float_format:
            return FORMATS[self.float_format].spell(raw)
        value = self.value(raw)
        if self.kind == kinds.BARRIER_SET:
            return "{" + ",".join(str(bit) for bit in reversed(range(value.bit_length())) if value >> bit & 1) + "}"
        if self.kind != kinds.INTEGER:
            return kinds.register_name(self.kind, value)
        return hex(value + address + WORD_BYTES if self.relative else value)

    def is_nan(self, word: int) -> bool:
        return bool(self.float_format) and math.isnan(FORMATS[self.float_format].value(self.bits.read(word)))

    def value_class(self, raw: int) -> int | None:
        """What an alias can depend on: the zero register, or an immediate of zero or of one bit."""
        if self.kind == kinds.INTEGER:
            return raw if raw.bit_count() <= 1 else None
        return raw if self.value(raw) == kinds.ZERO else None


Tokens = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Group:
    """Bits that jointly choose some tokens. No two groups of a form share a token."""

    bits: Bits
    values: dict[int, Tokens]  # the legal raw values; of those that print alike, the first is the one to encode

    @cached_property
    def vocabulary(self) -> Tokens:
        return tuple(dict.fromkeys(token for tokens in self.values.values() for token in tokens))

    @cached_property
    def raw_by_spelling(self) -> dict[Tokens, int]:
        return {spelling_key(tokens): raw for raw, tokens in reversed(self.values.items())}


def spelling_key(tokens: Iterable[str]) -> Tokens:
    """Case never matters. Order does among modifiers (`.F32.F16`), and not on an operand (`.reuse.H0_H0`)."""
    return tuple(sorted((token.upper() for token in tokens), key=lambda token: "" if token[0] == "." else token))


@dataclass(frozen=True, eq=False)
class Aliases:
    """Modifiers with no bits of their own, printed for certain operand values: IMAD.MOV, IMAD.SHL."""

    bits: Bits
    atoms: tuple[int, ...]
    cases: dict[tuple[int | None, ...], str]  # (raw bits, value class of each atom...) -> modifier


class Exclusion(NamedTuple):
    """Values that are each legal, and reserved together: `[RZ.64+UR4]`."""

    bits: Bits
    raws: frozenset[int]


class Access(NamedTuple):
    """The registers that an atom reads and writes. Bit n of a mask is the register n above the one it names."""

    reads: int = 0
    writes: int = 0


@dataclass(frozen=True, eq=False)
class Width:
    """One atom's access for each value of the bits that it depends on."""

    bits: Bits
    cases: dict[int, Access]


class Slots(NamedTuple):
    widths: tuple[Width, ...]  # one an atom
    implicit_reads: tuple[str, ...] = ()
    implicit_writes: tuple[str, ...] = ()
    descriptor: Field | None = None  # a uniform pair that is read, in bits that the text does not show


class Usage(NamedTuple):
    accesses: tuple[Access, ...]  # one an atom
    implicit_reads: tuple[str, ...] = ()
    implicit_writes: tuple[str, ...] = ()


@dataclass(eq=False)
class Form:
    mnemonic: str
    layout: str  # the operands as nvdisasm spaces them, an atom's kind in its place: "R, c[I][R+I]"
    word: int  # the fixed bits, and what compilers put in the free ones
    free: int  # mask of the bits that the text does not show
    fields: tuple[Field | None, ...]  # one an atom; None where a group supplies the atom as a name
    groups: tuple[Group, ...]  # in printing order
    aliases: Aliases | None = None
    exclusions: tuple[Exclusion, ...] = ()
    guard: str = "P"  # the kind of guard, or "" for none
    barriers: str = "rwm"  # what nvdisasm lets it have: a read barrier, a write barrier, a wait mask
    stalls: int = 0  # bit n: nvdisasm takes n in the five bits of stall and yield
    slots: Slots | None = None
    observed: bool = False  # a compiler was seen to emit it, so the free bits are a compiler's

    @cached_property
    def fixed_mask(self) -> int:
        mask = FORM_MASK & ~self.free
        for bits in [field.bits for field in self.fields if field] + [group.bits for group in self.groups]:
            mask &= ~bits.mask
        return mask

    @cached_property
    def unprinted_mask(self) -> int:
        """The bits that the text does not settle: free ones, and those of groups in which two values print alike."""
        twins = (group for group in self.groups if len(group.raw_by_spelling) < len(group.values))
        return self.free | sum(
            1 << bit
            for group in twins
            for bit in set_bits(group.bits.mask)
            if any(group.values.get(raw ^ group.bits.read(1 << bit)) == tokens for raw, tokens in group.values.items())
        )

    @cached_property
    def reuse_mask(self) -> int:
        """The bits that print as `.reuse`, unless the instruction yields."""
        flagged = (group for group in self.groups if ".reuse" in map(kinds.token_text, group.vocabulary))
        return sum(group.bits.mask for group in flagged) & REUSE.mask

    @cached_property
    def reuse_slots(self) -> dict[int, int]:
        """By each atom that can take `.reuse`, its place in the reuse cache."""
        slots = {}
        for group in (each for each in self.groups if each.bits.mask & REUSE.mask):
            for raw, tokens in reversed(group.values.items()):  # of those that print alike, the first counts
                flags = REUSE.read(group.bits.place(raw))
                marked = [kinds.token_operand(token) for token in tokens if kinds.token_text(token) == ".reuse"]
                if len(marked) == 1 and marked[0] is not None and flags.bit_count() == 1:
                    slots[self.atom_operands.index(marked[0])] = flags.bit_length() - 1
        return slots

    @property
    def descriptor(self) -> Field | None:
        return self.slots.descriptor if self.slots else None

    @cached_property
    def generality(self) -> int:
        """Of two forms that fit a word, nvdisasm prints the one that hides an operand: the less general one."""
        return sum(part.bits.width for part in self.fields if part)

    @cached_property
    def operand_layouts(self) -> list[str]:
        return _SEPARATOR.split(self.layout)[::2] if self.layout else []

    @cached_property
    def atom_operands(self) -> list[int]:
        """For each atom, the index of its operand."""
        return [index for index, layout in enumerate(self.operand_layouts) for _ in _ATOM.findall(layout)]

    @cached_property
    def pattern(self) -> str:
        """The layout in the spelling of `Statement.pattern`."""
        return self.layout.replace(", ", ",").replace(" [", "[").replace(kinds.FLOAT, kinds.INTEGER)

    @cached_property
    def group_by_token(self) -> dict[str, Group]:
        return {token.upper(): group for group in self.groups for token in group.vocabulary}

    @cached_property
    def alias_names(self) -> Tokens:
        return tuple(dict.fromkeys(self.aliases.cases.values())) if self.aliases else ()

    def is_invertible(self, atom: int) -> bool:
        """Whether it is a predicate that can take a `!`, as only a source can."""
        return kinds.operand_token(self.atom_operands[atom], kinds.PREFIX, "!") in self.group_by_token

    def alias(self, word: int) -> str | None:
        if self.aliases is None:
            return None
        deciding = (self.fields[index] for index in self.aliases.atoms)
        classes = (part.value_class(part.bits.read(word)) for part in deciding if part)
        return self.aliases.cases.get((self.aliases.bits.read(word), *classes))

    def exclusion(self, word: int) -> Exclusion | None:
        return next((each for each in self.exclusions if each.bits.read(word) in each.raws), None)

    def tokens(self, word: int) -> list[str] | None:
        """The tokens that `word` prints, in order; None if it is not of this form."""
        if (word ^ self.word) & self.fixed_mask:
            return None
        if any(part.reserved and part.bits.read(word) in part.reserved for part in self.fields if part):
            return None
        if self.exclusions and self.exclusion(word):
            return None
        tokens: list[str] = []
        for group in self.groups:
            chosen = group.values.get(group.bits.read(word))
            if chosen is None:
                return None
            tokens += chosen
        alias = self.alias(word)
        return [alias, *tokens] if alias else tokens

    def text(self, word: int, address: int = 0) -> str | None:
        """What nvdisasm prints for `word`, less its guard; None if it is not of this form."""
        tokens = self.tokens(word)
        return None if tokens is None else self.spell(tokens, self.spell_atoms(word, address))

    def spell(self, tokens: Sequence[str], atoms: Sequence[str]) -> str:
        """The instruction without its guard. `atoms` has the text of each atom that has a field."""
        text = self.mnemonic + "".join(token for token in tokens if token[0] == ".")
        for index, separator in enumerate([" ", *_SEPARATOR.findall(self.layout)] if self.layout else ()):
            text += separator + self.spell_operand(index, tokens, atoms)
        return text.rstrip()

    def spell_operand(self, index: int, tokens: Sequence[str], atoms: Sequence[str]) -> str:
        owner = kinds.operand_token(index, "", "")
        marks: dict[str, str] = {}
        for token in tokens:
            if token[0] == owner:
                marks[token[1]] = marks.get(token[1], "") + token[2:]
        opening, *literals = _ATOM.split(self.operand_layouts[index])
        text = marks.get(kinds.PREFIX, "") + opening
        first = self.atom_operands.index(index)
        for position, literal in enumerate(literals):
            text += atoms[first + position] or marks.get(kinds.NAME, "")
            text += marks.get(kinds.inner_place(position), "") + literal
        return text + marks.get(kinds.SUFFIX, "")

    def spell_atoms(self, word: int, address: int = 0) -> list[str]:
        return [part.spell(part.bits.read(word), address) if part else "" for part in self.fields]

    def usage(self, word: int) -> Usage | None:
        if self.slots is None:
            return None
        widths, reads, writes, _ = self.slots
        found = (width.cases.get(width.bits.read(word)) for width in widths)
        accesses = tuple(access for access in found if access is not None)
        return Usage(accesses, reads, writes) if len(accesses) == len(widths) else None

    def key(self, tokens: Sequence[str]) -> str:
        """The form's name in nv_isa_solver's spelling, which depends on the class of each symbol."""
        names = {kinds.token_operand(token): token[2:] for token in tokens if token[1:2] == kinds.NAME}
        parts = [self.mnemonic]
        for index, layout in enumerate(self.operand_layouts):
            if layout == kinds.SYMBOL:
                parts.append(next(key for shape, key in _SYMBOL_KEYS if re.fullmatch(shape, names.get(index, ""))))
            else:
                compact = re.sub("[ +]", "", layout.strip("[]") if layout[0] == "[" else layout)
                parts.append({kinds.FLOAT: "FI", "GSB": "gsb", kinds.BARRIER_SET: "SNOWFLAKE"}.get(compact, compact))
        return "_".join(parts)


def template(form: Form) -> str:
    """For messages, with all that cannot be left out: `LDG.E R, desc[UR][R.64+imm]`."""
    tokens = [token for group in form.groups if len(set(group.values.values())) == 1 for token in group.vocabulary]
    atoms = [readable_layout(kind) for kind in _ATOM.findall(form.layout)]
    return form.spell(tokens, atoms).replace("] [", "][")


def readable_layout(layout: str) -> str:
    """For messages: `R, c[imm][imm]`."""
    names = {
        kinds.INTEGER: "imm",
        kinds.FLOAT: "float",
        kinds.SYMBOL: "name",
        kinds.BARRIER_SET: "{...}",
        "GSB": "gsb0",
    }
    return _ATOM.sub(lambda atom: names.get(atom[0], atom[0]), layout.replace("] [", "]["))


def describe_range(field: Field) -> str:
    if field.float_format:
        return f"a {FORMATS[field.float_format].title}"
    low, high = field.limits
    if field.reserved:
        values = [raw * field.scale + field.bias for raw in range(1 << field.bits.width) if raw not in field.reserved]
        if field.signed or len(values) != (max(values) - min(values)) // abs(field.scale) + 1:
            return ", ".join(field.spell(raw) for raw in range(1 << field.bits.width) if raw not in field.reserved)
        low, high = min(values), max(values)
    if field.kind == kinds.BARRIER_SET:
        return f"barriers 0 to {high.bit_length() - 1}"
    if field.kind == kinds.INTEGER:
        steps = f" in steps of {abs(field.scale)}" if abs(field.scale) > 1 else ""
        return f"only {low:#x}" if low == high else f"{low:#x} to {high:#x}{steps}"
    first, last = (kinds.register_name(field.kind, number) for number in (low, high))
    if high == field.zero_number:
        zero = kinds.ZERO_NAMES[field.kind]
        return f"only {zero}" if low == high else f"{first} to {kinds.register_name(field.kind, high - 1)}, or {zero}"
    return f"only {first}" if low == high else f"{first} to {last}"
