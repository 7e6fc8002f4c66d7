"""An instruction as field values, and the helper with which each class reads its parts into one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from sass_lsp.base.parsing import Token
from sass_lsp.base.wording import shortened
from sass_lsp.isa.evergreen.encoding.layouts import Layout
from sass_lsp.isa.evergreen.encoding.opcodes import Opcode
from sass_lsp.isa.evergreen.syntax.parser import Part

CHANNELS = "XYZW"
SELECTORS = {"X": 0, "Y": 1, "Z": 2, "W": 3, "0": 4, "1": 5, "_": 7}
SELECTOR_NAMES = {number: name for name, number in SELECTORS.items()}


class Kind(Enum):
    ALU = "ALU instruction"
    LITERALS = "literal line"
    FETCH = "fetch"
    CONTROL = "control-flow instruction"
    ALU_HEADER = "ALU clause"
    FETCH_HEADER = "fetch clause"
    RETURN = "RETURN"


class Fault(NamedTuple):
    code: str  # of the rule that reports it
    token: Token
    message: str
    spelt_out: bool = True  # it would hold even if the line had been cut short
    certain: bool = True


class Source(NamedTuple):
    part: Part
    selector: int
    channel: int


@dataclass(eq=False)
class Encoding:
    """Equal texts share one object, so it must not change once it is read."""

    kind: Kind
    name: str
    head: Token
    layout: Layout = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)  # a field that is not here is 0
    hidden: frozenset[str] = frozenset()  # fields that the text does not determine
    places: dict[Part, list[str]] = field(default_factory=dict)  # the fields that each part sets
    faults: list[Fault] = field(default_factory=list)
    opcode: Opcode | None = None
    shape: str = ""  # its operands, by example or in words
    destination: Part | None = None
    sources: list[Source] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    writes: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> int:
        return self.values.get(name, 0)

    def __post_init__(self) -> None:
        self.dwords = 4 if self.kind is Kind.FETCH else 2 if self.layout else 0

    @cached_property
    def word(self) -> int | None:
        if any(fault.certain for fault in self.faults) or not self.layout:
            return None
        return sum(self.layout[name].place(value) for name, value in self.values.items() if name in self.layout)

    @cached_property
    def hidden_mask(self) -> int:
        return sum(bits.mask for name, bits in self.layout.items() if name in self.hidden)

    def part_for(self, name: str) -> Token:
        """Where a field is written, or failing that the mnemonic."""
        return next((part.token for part, names in self.places.items() if name in names), self.head)

    def has_kind(self, *kinds: str) -> bool:
        return self.opcode is not None and not self.opcode.kinds.isdisjoint(kinds)


class Reader:
    """Takes an instruction's parts in order. Only the first thing that is missing or out of place is a fault."""

    def __init__(self, encoding: Encoding, parts: Sequence[Part], shape: str) -> None:
        self.encoding = encoding
        self._parts = list(parts)
        encoding.shape = shape
        self._derailed = False
        self.next_kind = parts[0].kind if parts else ""  # none after a part that is out of place

    def fault(self, code: str, token: Token, message: str, spelt_out: bool = True) -> None:
        self.encoding.faults.append(Fault(code, token, message, spelt_out))

    def maybe(self, *kinds: str, text: str = "") -> Part | None:
        return self.pop() if self.next_kind in kinds and self._parts[0].text.startswith(text) else None

    def pop(self) -> Part:
        part = self._parts.pop(0)
        self.next_kind = self._parts[0].kind if self._parts else ""
        return part

    def take(self, alone: Encoding) -> None:
        """Adds what one part sets, which was read into an instruction of its own."""
        encoding = self.encoding
        encoding.values |= alone.values
        encoding.places |= alone.places
        encoding.sources += alone.sources
        encoding.reads += alone.reads
        encoding.writes += alone.writes
        if alone.hidden:
            encoding.hidden |= alone.hidden

    def need(self, what: str, *kinds: str, text: str = "") -> Part | None:
        part = self.maybe(*kinds, text=text)
        if part is None:
            self._derail(f"{what} is missing", f"{what} belongs here")
        return part

    def finish(self) -> Encoding:
        if self._parts:
            self._derail("", "this does not belong here")
        return self.encoding

    def _derail(self, if_missing: str, if_wrong: str) -> None:
        if not self._derailed:
            self._derailed, self.next_kind = True, ""
            token = self._parts[0].token if self._parts else self.encoding.head
            problem = if_wrong if self._parts else if_missing
            # A pattern may have been cut before this part, or amid it, which leaves a name.
            is_spelt_out = bool(self._parts) and self._parts[0].kind not in ("name", "update_flag")
            message = f"{problem[0].upper()}{problem[1:]}: {self.encoding.name} reads {self.encoding.shape}"
            self.fault("illegal-operands", token, message, spelt_out=is_spelt_out)

    def put(self, name: str, value: int, part: Part, what: str = "", highest: int | None = None) -> None:
        encoding = self.encoding
        encoding.places.setdefault(part, []).append(name)
        if name not in encoding.layout:
            self.fault("illegal-modifiers", part.token, f"{encoding.name} has no bit for {what or name}.")
            return
        highest = (1 << encoding.layout[name].width) - 1 if highest is None else highest
        if value > highest:
            self.fault(
                "out-of-range", part.token, f"{shortened(part.token.text)} is out of range: the limit is {highest}."
            )
        else:
            encoding.values[name] = value

    def plain(self, part: Part) -> Part:
        if part.signs:
            self.fault("illegal-modifiers", part.token, f"{self.encoding.name} has no bit for a modifier here.")
        return part

    def selectors(self, part: Part, lengths: Sequence[int], legal: str) -> str | None:
        """A register's channels, if they are so many and all legal."""
        channels = part.channels
        if len(channels) in lengths and set(channels) <= set(legal):
            return channels
        counts = " or ".join(str(length) for length in lengths if length)
        wanted = f"{counts} of {' '.join(legal)} behind the dot" if counts else "no channel"
        self.fault("illegal-operands", part.token, f"This register takes {wanted}.", len(channels) > max(lengths))
        return None


def registers(number: int, channels: str) -> list[str]:
    return [f"T{number}.{channel}" for channel in dict.fromkeys(channels) if channel in CHANNELS]
