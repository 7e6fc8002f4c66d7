"""Numbers that are written by their fields: `vmcnt(0) & lgkmcnt(0)`, `hwreg(...)`, `swizzle(...)` and their kin."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from sass_lsp.base.wording import did_you_mean, shortened
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.table import Table
from sass_lsp.isa.amdgcn.syntax.expressions import Symbols, evaluate
from sass_lsp.isa.amdgcn.syntax.parser import Term

# By mnemonic, how the names of its fields start.
FIELDS_OF = {"s_waitcnt": ("vmcnt", "expcnt", "lgkmcnt"), "s_waitcnt_depctr": ("depctr_",), "s_wait_alu": ("depctr_",)}
_NO_DEPENDENCY = ("instid0(NO_DEP)", "instid1(NO_DEP)", "instskip(SAME)")
_INDEXED = ("SRC0", "SRC1", "SRC2", "DST")
_LANE_BITS = 31


class Malformed(Exception):
    def __init__(self, code: str, term: Term, message: str) -> None:
        self.fault = Fault(code, term.token, message)


def calls_in(terms: Sequence[Term]) -> Iterator[Term]:
    for term in terms:
        if term.kind == "binary" and term.operator in ("&", "&&", "|"):
            yield from calls_in(term.parts)
        else:
            yield term


def is_packed(term: Term) -> bool:
    first = next(calls_in([term]))
    return first.kind == "call" and first.parts[0].token.text not in ("max", "or")


def field_names(mnemonic: str, table: Table) -> list[str]:
    return [name for start in FIELDS_OF.get(mnemonic, ()) for name in table.fields if name.startswith(start)]


def value_of(mnemonic: str, terms: Sequence[Term], table: Table, symbols: Symbols) -> int | None:
    """None if it is not known."""
    calls = list(calls_in(terms))
    if stray := next((term for term in calls if term.kind != "call"), None):
        raise Malformed(faults.OPERANDS, stray, "A field is written with its value in brackets, as in vmcnt(0).")
    if mnemonic in FIELDS_OF:
        return _by_fields(field_names(mnemonic, table), calls, table, symbols)
    values = [_call(call, table, symbols) for call in calls]
    return None if None in values else reduce(or_, filter(None, values), 0)


def _by_fields(names: list[str], calls: list[Term], table: Table, symbols: Symbols) -> int | None:
    word, is_known = table.fields[names[0]][1], True
    for call in calls:
        name = call.parts[0].token.text
        if name.removesuffix("_sat") not in names or len(call.parts) != 2:
            guess = did_you_mean(name, names) or f" Its fields are {', '.join(names)}."
            raise Malformed(
                faults.OPERANDS, call, f"This has no field {shortened(call.token.text)} on {table.chip}.{guess}"
            )
        bits, count = table.fields[name.removesuffix("_sat")][0], evaluate(call.parts[1], symbols)
        highest = (1 << bits.width) - 1
        if count is not None and not 0 <= count <= highest and not name.endswith("_sat"):
            raise Malformed(faults.RANGE, call, f"{name} counts up to {highest} on {table.chip}.")
        word, is_known = bits.write(word, min(count or 0, highest)), is_known and count is not None
    return word if is_known else None


def _call(call: Term, table: Table, symbols: Symbols) -> int | None:
    name, *arguments = (part.token.text for part in call.parts)
    spelling, numbers = f"{name}({','.join(arguments)})", [evaluate(part, symbols) for part in call.parts[1:]]
    if name == "hwreg" and len(numbers) in (1, 3):
        register = table.spellings.get(f"hwreg({arguments[0]})", numbers[0])
        offset, width = numbers[1:] or (0, 32)
        if register is None or offset is None or width is None:
            return None
        if not (0 <= register < 64 and 0 <= offset < 32 and 0 < width <= 32):
            raise Malformed(
                faults.RANGE, call, "hwreg takes a register up to 63, a first bit up to 31 and 1 to 32 bits."
            )
        return register | offset << 6 | width - 1 << 11
    if name == "sendmsg" and numbers and None not in numbers:
        return sum((number or 0) << shift for number, shift in zip(numbers, (0, 4, 8), strict=False))
    if name == "gpr_idx" and set(arguments) <= set(_INDEXED):
        return sum(1 << _INDEXED.index(argument) for argument in set(arguments))
    if name == "swizzle" and arguments:
        return _swizzle(arguments, numbers[1:])
    if spelling in _NO_DEPENDENCY:
        return 0
    if name in ("instid0", "instid1", "instskip") and spelling not in table.spellings:
        raise Malformed(
            faults.OPERANDS, call, f"There is no {shortened(spelling)}.{did_you_mean(spelling, table.spellings)}"
        )
    if name not in ("sendmsg", "hwreg", "gpr_idx", "instid0", "instid1", "instskip"):
        raise Malformed(faults.OPERANDS, call, f"{shortened(name)}(...) means nothing here.")
    return table.spellings.get(spelling, table.spellings.get(spelling[:-1] + ",0)"))


def _swizzle(arguments: list[str], given: list[int | None]) -> int | None:
    """Except for QUAD_PERM, a lane reads lane (own & and | or) ^ xor, with five bits for each."""
    mode, pattern, numbers = arguments[0], arguments[-1].strip('"'), [each for each in given if each is not None]
    if mode == "BITMASK_PERM" and len(pattern) == 5:
        masks = (sum(1 << bit for bit, how in enumerate(reversed(pattern)) if how in hows) for hows in ("pi", "1", "i"))
        return sum(mask << shift for mask, shift in zip(masks, (0, 5, 10), strict=True))
    match mode, numbers:
        case "QUAD_PERM", [_, _, _, _]:
            return 0x8000 | sum((lane & 3) << 2 * place for place, lane in enumerate(numbers))
        case "SWAP" | "REVERSE", [size]:
            return _LANE_BITS | (size - (mode == "REVERSE") & _LANE_BITS) << 10
        case "BROADCAST", [size, lane]:
            return -size & _LANE_BITS | (lane & _LANE_BITS) << 5
    return None


def spell(mnemonic: str, value: int, table: Table) -> str | None:
    """As LLVM prints it, if by its fields."""
    if mnemonic in FIELDS_OF:
        fields = {name: table.fields[name][0] for name in field_names(mnemonic, table)}
        waiting = [name for name, bits in fields.items() if value & bits.mask != bits.mask]
        return " ".join(f"{name}({fields[name].read(value)})" for name in waiting or fields)
    names = {
        (spelling[:2], number): spelling.replace(",", ", ") for spelling, number in reversed(table.spellings.items())
    }
    if mnemonic == "s_delay_alu":
        return " | ".join(names.get(("in", value & mask), "?") for mask in (0xF, 0x70, 0x780) if value & mask) or "0"
    if "etreg" in mnemonic:
        bits = f", {value >> 6 & 31}, {(value >> 11) + 1}" * (value >> 6 != 31 << 5)
        return f"{names.get(('hw', value & 63), f'hwreg({value & 63})')[:-1]}{bits})"
    if mnemonic.startswith("s_set_gpr_idx"):
        return f"gpr_idx({','.join(name for bit, name in enumerate(_INDEXED) if value >> bit & 1)})"
    return names.get(("se", value)) if mnemonic.startswith("s_sendmsg") else None
