"""Numbers that are written with names: `hwreg(...)`, `sendmsg(...)`, `swizzle(...)`, `gpr_idx(...)` and `format:[...]`.

Each function gives None if the number depends on a symbol whose value is not known, and raises `Malformed`.
"""

from collections.abc import Iterable, Sequence

from sass_lsp.base.wording import did_you_mean, listed, shortened
from sass_lsp.isa.amdgcn.chips import generation
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.encoding.faults import Malformed
from sass_lsp.isa.amdgcn.encoding.table import Table
from sass_lsp.isa.amdgcn.syntax.expressions import Symbols, evaluate
from sass_lsp.isa.amdgcn.syntax.parser import Term

SYSTEM_MESSAGE = 15
INDEXED = ("SRC0", "SRC1", "SRC2", "DST")
# A name that starts so, and that the file does not define, is meant as one of the assembler's.
_RESERVED = ("HW_REG_", "MSG_", "GS_OP_", "SYSMSG_OP_")
_REGISTER_FIELDS = {"id": (range(64), 0), "offset": (range(32), 0), "size": (range(1, 33), 32)}  # with the defaults
_LANE_BITS = 31
_GROUP_SIZES = (2, 4, 8, 16, 32)
_SWIZZLES: dict[str, tuple[Sequence[int], ...]] = {
    "QUAD_PERM": (range(4),) * 4,
    "BITMASK_PERM": ((),),
    "SWAP": ((1, 2, 4, 8, 16),),
    "REVERSE": (_GROUP_SIZES,),
    "BROADCAST": (_GROUP_SIZES, range(32)),
    "FFT": (range(32),),
    "ROTATE": (range(2), range(32)),
}
_NEW_IN_GFX9 = ("FFT", "ROTATE")


def _number(term: Term, allowed: Sequence[int], what: str, symbols: Symbols) -> int | None:
    if term.kind not in ("integer", "symbol", "group", "unary", "binary", "call"):
        raise Malformed(faults.OPERANDS, term.token, f"{what} is a whole number.")
    value = evaluate(term, symbols)
    if value is not None and value not in allowed:
        is_range = isinstance(allowed, range)
        wanted = f"from {allowed[0]} to {allowed[-1]}" if is_range else listed(list(map(str, allowed)), "or")
        raise Malformed(faults.RANGE, term.token, f"{what} is {wanted}, not {value}.")
    return value


def _no_such(term: Term, what: str, names: Iterable[str], table: Table) -> Malformed:
    text = term.token.text
    message = f"{table.name} has no {what} {shortened(text)}.{did_you_mean(text, names)}"
    return Malformed(faults.OPERANDS, term.token, message)


def _is_reserved(term: Term, symbols: Symbols) -> bool:
    return term.kind == "symbol" and term.token.text.startswith(_RESERVED) and term.token.text not in symbols


def _arguments(call: Term, counts: Sequence[int]) -> tuple[Term, ...]:
    name, arguments = call.parts[0].token.text, call.parts[1:]
    if len(arguments) not in counts:
        message = f"This {name} takes {listed(list(map(str, counts)), 'or')} arguments, not {len(arguments)}."
        raise Malformed(faults.OPERANDS, call.token, message)
    return arguments


def hardware_register(term: Term, table: Table, symbols: Symbols) -> int | None:
    """`hwreg(HW_REG_MODE, 0, 4)`, or `{id: 1, offset: 0, size: 4}`."""
    names, values = table.names("registers"), dict[str, int | None]()
    if term.kind == "structure":
        given = [(field.parts[0].token.text, field.parts[1]) for field in term.parts]
    else:
        given = list(zip(_REGISTER_FIELDS, _arguments(term, (1, 3)), strict=False))
    for field, part in given:
        if field in values or field not in _REGISTER_FIELDS:
            raise Malformed(faults.OPERANDS, part.token, "The fields are id, offset and size, each once at most.")
        if field == "id" and term.kind == "call" and part.token.text in names:
            values[field] = names[part.token.text]
        elif _is_reserved(part, symbols):
            raise _no_such(part, "hardware register", names, table)
        else:
            values[field] = _number(part, _REGISTER_FIELDS[field][0], f"The register's {field}", symbols)
    number, offset, size = (values.get(field, default) for field, (_, default) in _REGISTER_FIELDS.items())
    return None if number is None or offset is None or size is None else number | offset << 6 | size - 1 << 11


def message(call: Term, table: Table, symbols: Symbols) -> int | None:
    """A message that is given by its number may have any operation and stream."""
    first, *rest = _arguments(call, (1, 2, 3))
    name, messages = first.token.text, table.names("messages")
    numbers = range(256 if generation(table.chip) >= 11 else 16)
    named = {spelling.partition(",")[0]: code % len(numbers) for spelling, code in messages.items()}
    if name not in named and _is_reserved(first, symbols):
        raise _no_such(first, "message", named, table)
    number = named[name] if name in named else _number(first, numbers, "A message", symbols)
    if number is None:
        return None
    details = [_operation(part, number, table, symbols) for part in rest[:1]]
    details += [_number(part, range(4), "A stream", symbols) for part in rest[1:]]
    if None in details:
        return None
    if name not in named:
        return number | sum((detail or 0) << shift for detail, shift in zip(details, (4, 8), strict=False))
    code = messages.get(",".join((name, *map(str, details))))
    if code is None:
        why = (
            "takes no operation" if name in messages else "needs an operation" if not rest else "has no such operation"
        )
        why = "has no stream with this operation" if rest and f"{name},{details[0]}" in messages else why
        raise Malformed(faults.OPERANDS, call.token, f"On {table.name}, {name} {why}.")
    return code


def _operation(term: Term, message_number: int, table: Table, symbols: Symbols) -> int | None:
    operations = table.names("operations")
    own = [name for name in operations if name.startswith("SYS") == (message_number == SYSTEM_MESSAGE)]
    if term.token.text in own:
        return operations[term.token.text]
    if _is_reserved(term, symbols):
        raise _no_such(term, "operation of this message called", own, table)
    return _number(term, range(8), "An operation", symbols)


def buffer_format(names: Term, table: Table) -> int:
    """One name for both the data and its numbers, or one for each in any order."""
    formats = table.names("formats")
    spelling = ",".join(sorted(part.token.text for part in names.parts))
    if spelling not in formats:
        guess = did_you_mean(spelling, formats) if len(names.parts) == 1 else ""
        raise Malformed(
            faults.MODIFIERS, names.token, f"{table.name} has no format {shortened(names.token.text)}.{guess}"
        )
    return formats[spelling]


def indexing_mode(call: Term, table: Table, symbols: Symbols) -> int:
    names = [part.token.text for part in call.parts[1:]]
    if len(set(names) & set(INDEXED)) < len(names):
        raise Malformed(faults.OPERANDS, call.token, f"gpr_idx takes {listed(INDEXED)}, each once at most.")
    return sum(1 << INDEXED.index(name) for name in names)


def swizzle(call: Term, table: Table, symbols: Symbols) -> int | None:
    """In most modes a lane reads lane (own & and | or) ^ xor, with five bits for each."""
    modes = [mode for mode in _SWIZZLES if generation(table.chip) >= 9 or mode not in _NEW_IN_GFX9]
    mode = call.parts[1].token.text if call.parts[1:] else ""
    if mode not in modes:
        raise Malformed(faults.MODIFIERS, call.token, f"On {table.name} a swizzle is {listed(modes, 'or')}.")
    arguments = _arguments(call, (1 + len(_SWIZZLES[mode]),))[1:]
    if mode == "BITMASK_PERM":
        return _bit_masks(arguments[0])
    found = [
        _number(part, allowed, f"This number of {mode}", symbols)
        for part, allowed in zip(arguments, _SWIZZLES[mode], strict=True)
    ]
    numbers = [each for each in found if each is not None]
    if len(numbers) < len(found):
        return None
    match mode, numbers:
        case "SWAP" | "REVERSE", [size]:
            return _LANE_BITS | size - (mode == "REVERSE") << 10
        case "BROADCAST", [size, lane]:
            _number(arguments[1], range(size), "A lane of this group", symbols)
            return -size & _LANE_BITS | lane << 5
        case "FFT", [pattern]:
            return 0xE000 | pattern
        case "ROTATE", [direction, distance]:
            return 0xC000 | direction << 10 | distance << 5
    return 0x8000 | sum(lane << 2 * place for place, lane in enumerate(numbers))


def _bit_masks(term: Term) -> int:
    pattern = term.token.text[1:-1]
    if term.kind != "string" or len(pattern) != 5 or not set(pattern) <= set("01pi"):
        raise Malformed(faults.MODIFIERS, term.token, 'A mask is five of 0, 1, p and i in quotes, as in "01pip".')
    masks = (sum(1 << bit for bit, how in enumerate(reversed(pattern)) if how in hows) for hows in ("pi", "1", "i"))
    return sum(mask << shift for mask, shift in zip(masks, (0, 5, 10), strict=True))
