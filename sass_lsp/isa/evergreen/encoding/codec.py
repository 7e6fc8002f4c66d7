"""From a line to an instruction of some class, and from a word to its text."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from sass_lsp.base.wording import did_you_mean, listed, shortened
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.encoding import alu, control_flow, exports, fetches, layouts, literals
from sass_lsp.isa.evergreen.encoding.fields import Encoding, Fault, Kind, Reader
from sass_lsp.isa.evergreen.encoding.opcodes import alu_opcodes
from sass_lsp.isa.evergreen.syntax.parser import Parsed, Part, parse_line

_Read = Callable[[Sequence[Part], Family], Encoding]
_HEADERS = {"ALU": Kind.ALU_HEADER, "FETCH": Kind.FETCH_HEADER}


class DecodedInstruction:
    __slots__ = ("encoding", "faults", "is_unreadable", "parsed", "unknown")

    def __init__(self, parsed: Parsed, encoding: Encoding | None = None, unknown: Fault | None = None) -> None:
        self.parsed, self.encoding = parsed, encoding
        self.unknown = unknown  # the family has no such mnemonic
        self.faults: Sequence[Fault] = [unknown] if unknown else encoding.faults if encoding else ()
        self.is_unreadable = bool(parsed.fault or unknown)


def _read_return(parts: Sequence[Part], _: Family) -> Encoding:
    return Reader(Encoding(Kind.RETURN, "RETURN", parts[0].token), parts[1:], "nothing more.").finish()


@cache
def _readers(family: Family) -> dict[str, _Read]:
    readers: dict[str, _Read] = {"EXPORT": exports.read_export, "RETURN": _read_return}
    for name, opcode in alu_opcodes(family).items():
        readers |= {name: partial(alu.read, opcode, False), f"{name}_SAT": partial(alu.read, opcode, True)}
    readers |= dict.fromkeys(control_flow.alu_clauses(family), control_flow.read_alu_clause)
    readers |= dict.fromkeys(control_flow.others(family), control_flow.read_other)
    readers |= dict.fromkeys(() if family.is_early else exports.RAT_MNEMONICS, exports.read_rat)
    readers |= dict.fromkeys(fetches.vertex_reads(), fetches.read_vertex)
    return readers | dict.fromkeys(fetches.TEXTURE_FETCHES, fetches.read_texture)


def has_mnemonic(family: Family, mnemonic: str) -> bool:
    return mnemonic in _readers(family)


@cache
def mnemonics(family: Family) -> list[str]:
    """Each once, with those that llc prints first."""
    opcodes = alu_opcodes(family)
    names = [name for name in _readers(family) if not name.endswith("_SAT")]
    names = [
        fetches.vertex_reads().get(name, name) for name in names if name not in opcodes or opcodes[name].name == name
    ]
    return sorted(names, key=lambda name: (name in opcodes and not opcodes[name].printed_by_llc, name))


@cache
def may_be_cut(mnemonic: str, family: Family) -> bool:
    """Whether a pattern that starts so may be the end of a longer mnemonic: ADD of MULADD."""
    return any(name.endswith(mnemonic) and name != mnemonic for name in _readers(family))


@lru_cache(maxsize=60_000)
def decode(text: str, family: Family) -> DecodedInstruction:
    parsed = parse_line(text)
    parts = parsed.parts
    if parsed.fault or not parts:
        return DecodedInstruction(parsed)
    head = parts[0]
    if head.kind == "clause_header":
        kind = _HEADERS[head.text.split()[0]]
        return DecodedInstruction(parsed, Encoding(kind, kind.value, head.token, values={"ADDR": head.numbers[0]}))
    if head.kind in ("literal_value", "literal_symbol"):
        return DecodedInstruction(parsed, literals.read(parts))
    if head.kind != "mnemonic":
        return DecodedInstruction(parsed)
    if read := _readers(family).get(head.text):
        return DecodedInstruction(parsed, read(parts, family))
    return DecodedInstruction(parsed, unknown=_unknown(parts, family))


def _unknown(parts: Sequence[Part], family: Family) -> Fault:
    head = parts[0]
    having = [other.value for other in reversed(Family) if has_mnemonic(other, head.text)]
    if not having:
        message = f"There is no instruction {shortened(head.token.text)}.{did_you_mean(head.text, mnemonics(family))}"
        return Fault("unknown-mnemonic", head.token, message, spelt_out=False)
    message = f"The {family.value} family has no {head.text}; it is on {listed(having)}."
    # Alone, it may be the start of another mnemonic.
    whole = not may_be_cut(head.text, family) if len(parts) > 1 else not any(head.text in n for n in _readers(family))
    return Fault("unknown-mnemonic", head.token, message, spelt_out=whole)


def disassemble(word: int, kind: Kind, family: Family) -> str | None:
    """A word does not say which class it is of: that follows from where it stands."""
    if kind is Kind.ALU:
        opcode = alu.opcode_of(word, family)
        return alu.spell(opcode, layouts.unpack(layouts.alu(opcode.encoding, family), word)) if opcode else None
    if kind is Kind.CONTROL:
        return control_flow.spell(word, family) or exports.spell(word, family)
    return fetches.spell(word, family) if kind is Kind.FETCH else literals.spell(word)
