"""The control code: the scheduling bits of a word, and the notations that spell them."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.base.parsing import Token, parse_integer

STALL = Bits.parse("105-108")
NO_YIELD = Bits.parse("109")
WRITE_BARRIER = Bits.parse("110-112")
READ_BARRIER = Bits.parse("113-115")
WAIT = Bits.parse("116-121")
STALL_AND_YIELD = Bits.parse("105-109")
FIELDS = {"stall": STALL, "yield": NO_YIELD, "write barrier": WRITE_BARRIER, "read barrier": READ_BARRIER, "wait": WAIT}

BARRIER_COUNT = 6
NO_BARRIER = 7
WARPGROUP_BARRIER = BARRIER_COUNT  # gsb0 counts like one more barrier
ALL_BARRIERS = (1 << BARRIER_COUNT) - 1


class Notation(Enum):
    HEX = "hex"  # the word in two comments
    CUASSEMBLER = "CuAssembler"  # [B---34-:R2:W1:Y:S05]
    CUBIT = "cubit"  # the same, but Y is written where the other has none
    COLONS = "TuringAs"  # 24:2:1:Y:5
    MAXAS = "maxas"  # 18:3:2:Y:5
    SCHED = "sched"  # cubit's /* @sched 0x0c225 */
    TOKENS = "tokens"  # &req={4,3} &rd=0x2 &wr=0x1 ?WAIT5_END_GROUP


NOTATIONS = {notation.value.lower(): notation for notation in Notation}
BRACKETED = (Notation.CUASSEMBLER, Notation.CUBIT)


class Control(NamedTuple):
    stall: int = 1
    yields: bool = False
    write_barrier: int = NO_BARRIER
    read_barrier: int = NO_BARRIER
    wait: int = 0

    @classmethod
    def of(cls, word: int) -> "Control":
        return _unpack(word >> 105 & 0x1FFFF)

    @property
    def bits(self) -> int:
        raws = (self.stall, not self.yields, self.write_barrier, self.read_barrier, self.wait)
        return sum(bits.place(raw) for bits, raw in zip(FIELDS.values(), raws, strict=True))

    def __str__(self) -> str:
        read, write = ("-" if number == NO_BARRIER else number for number in (self.read_barrier, self.write_barrier))
        wait = spell_wait(self.wait, Notation.CUASSEMBLER)
        return f"[{wait}:R{read}:W{write}:{'Y' if self.yields else '-'}:S{self.stall:02}]"


@lru_cache(maxsize=4096)
def _unpack(schedule: int) -> Control:
    stall, no_yield, write, read, wait = (bits.read(schedule << 105) for bits in FIELDS.values())
    return Control(stall, not no_yield, write, read, wait)


def spell_wait(mask: int, notation: Notation) -> str:
    if notation is Notation.COLONS:
        return f"{mask:02}" if mask else "--"
    if notation is Notation.MAXAS:
        return f"{mask:02x}" if mask else "--"
    if notation is Notation.TOKENS:
        return "&req={" + ",".join(map(str, reversed(set_bits(mask)))) + "}"
    return "B" + "".join(str(barrier) if mask >> barrier & 1 else "-" for barrier in range(BARRIER_COUNT))


class Spelt(NamedTuple):
    """A control code as written. `control` is None, and `fault` says why, where it cannot be read."""

    notation: Notation
    control: Control | None
    places: dict[str, Token]  # by the names in FIELDS
    fault: tuple[Token, str] | None = None
    code: Token | None = None  # all of it, if it is one piece


class _Part(NamedTuple):
    name: str
    pattern: str  # its group is the value; no value is `-`
    expected: str


_CUASSEMBLER_REUSE = _Part("reuse", r"([-R]{4})", "The reuse field is four of R or -")
_CUASSEMBLER = (
    _Part("wait", r"B([-0][-1][-2][-3][-4][-5])", "The wait mask is B and six places, each - or its number: B0--3--"),
    _Part("read barrier", r"R([-0-5])", "The read barrier is R0 to R5, or R- for none"),
    _Part("write barrier", r"W([-0-5])", "The write barrier is W0 to W5, or W- for none"),
    _Part("yield", r"([-Y])", "The yield flag is Y or -"),
    _Part("stall", r"S(0?\d|1[0-5])", "The stall is S00 to S15"),
)
_COLONS = (
    _Part("wait", r"(--?|[0-5]?\d|6[0-3])", "The wait mask is a decimal number up to 63, or -- for none"),
    _Part("read barrier", r"([-0-5])", "The read barrier is 0 to 5, or - for none"),
    _Part("write barrier", r"([-0-5])", "The write barrier is 0 to 5, or - for none"),
    _Part("yield", r"([-Y])", "The yield flag is Y or -"),
    _Part("stall", r"([0-9A-F])", "The stall is one hex digit"),
)
_MAXAS = (
    _Part("wait", r"(--?|[0-3]?[0-9A-F])", "The wait mask is a hex number up to 3f, or -- for none"),
    _Part("read barrier", r"([-1-6])", "The read barrier is 1 to 6, or - for none"),
    _Part("write barrier", r"([-1-6])", "The write barrier is 1 to 6, or - for none"),
    *_COLONS[3:],
)


@lru_cache(maxsize=8192)
def read_prefix(code: Token, notation: Notation) -> Spelt:
    """Reads a control code that stands before the instruction."""
    bracketed, is_maxas = notation in BRACKETED, notation is Notation.MAXAS
    pieces = [
        Token(match[0], code.start + match.start(), code.start + match.end())
        for match in re.finditer(r"[^\[\]:\s]+", code.text)
    ]
    parts: Sequence[_Part] = _CUASSEMBLER if bracketed else _MAXAS if is_maxas else _COLONS
    if bracketed and len(pieces) == len(parts) + 1:
        parts = (_CUASSEMBLER_REUSE, *parts)
    if len(pieces) != len(parts):
        return Spelt(notation, None, {}, (code, "A control code has five fields, as in [B--2---:R-:W3:Y:S05]"), code)
    places = {part.name: piece for part, piece in zip(parts, pieces, strict=True)}
    values = {}
    for part, piece in zip(parts, pieces, strict=True):
        match = re.fullmatch(part.pattern, piece.text.upper(), re.ASCII)
        if match is None:
            return Spelt(notation, None, places, (piece, part.expected), code)
        values[part.name] = match[1].replace("-", "")
    control = Control(
        int(values["stall"], 10 if bracketed else 16),
        bool(values["yield"]) != (notation is Notation.CUBIT),
        int(values["write barrier"] or NO_BARRIER + is_maxas) - is_maxas,
        int(values["read barrier"] or NO_BARRIER + is_maxas) - is_maxas,
        sum(1 << int(digit) for digit in values["wait"])
        if bracketed
        else int(values["wait"] or "0", 16 if is_maxas else 10),
    )
    return Spelt(notation, control, places, code=code)


def read_sched(digits: Token) -> Spelt:
    """Reads the number in a `@sched` comment, which is the word from bit 105 on."""
    return Spelt(Notation.SCHED, Control.of(int(digits.text, 16) << 105), dict.fromkeys(FIELDS, digits), code=digits)


_TOKEN = re.compile(
    r"&req=\{(?P<wait> *[0-5](?: *, *[0-5])* *)\}|&rd=(?P<read>(?:0x)?[0-5])|&wr=(?P<write>(?:0x)?[0-5])"
    r"|\?WAIT(?P<yielding>1[0-5]|\d)(?:_END_GROUP)?|\?trans(?P<stall>1[0-5]|\d)|\?(?P<drain>(?:OFF_DECK_)?DRAIN)",
    re.IGNORECASE | re.ASCII,
)


def read_tokens(tokens: Sequence[Token]) -> Spelt:
    """Reads NVIDIA's own notation, which stands behind the operands. It has no token for a stall of 0."""
    control = Control(stall=0, yields=True)
    places: dict[str, Token] = {}
    for token in tokens:
        match = _TOKEN.fullmatch(token.text)
        if match is None:
            expected = "The scheduling tokens are &req={0,1}, &rd=0x0, &wr=0x0 (barriers 0 to 5), ?transN and ?WAITN"
            return Spelt(Notation.TOKENS, None, places, (token, expected))
        if match["wait"]:
            control = control._replace(wait=sum({1 << int(digit) for digit in match["wait"].split(",")}))
            places["wait"] = token
        elif match["read"]:
            control, places["read barrier"] = control._replace(read_barrier=parse_integer(match["read"])), token
        elif match["write"]:
            control, places["write barrier"] = control._replace(write_barrier=parse_integer(match["write"])), token
        else:
            stall = int(match["stall"] or match["yielding"] or 0)
            control = control._replace(stall=stall, yields=not match["stall"])
            places["stall"] = token
    return Spelt(Notation.TOKENS, control, places)


WRITABLE_NOTATIONS = tuple(name for name, notation in NOTATIONS.items() if notation is not Notation.SCHED)
