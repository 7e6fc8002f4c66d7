"""What the integer instructions compute. A uniform one computes the same as its twin without the U."""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache

from sass_lsp.ir import effects
from sass_lsp.ir.effects import (
    ACTIVE,
    LANE,
    ONES,
    TRUE,
    Expr,
    Input,
    Reg,
    apply,
    both,
    by_truth_table,
    carry_of,
    either,
    field,
    funnel_right,
    inverse,
    total,
)
from sass_lsp.isa.sass.registers import FIRST_BITS
from sass_lsp.isa.sass.semantics.operands import Line, Term

_Results = Iterator[tuple[Term | int, tuple[Expr, ...]]]  # an operand or a bit, and its words

_RELATIONS = ("EQ", "NE", "LT", "LE", "GT", "GE")
_OWN_LANE = apply("shift_left", 1, LANE)
_LOWER_LANES = apply("subtract", _OWN_LANE, 1)
_SPECIAL: dict[str, Expr] = {
    **{f"SR_TID.{axis}": each for axis, each in zip("XYZ", effects.THREAD, strict=True)},
    **{f"SR_CTAID.{axis}": each for axis, each in zip("XYZ", effects.BLOCK, strict=True)},
    "SR_LANEID": LANE,
    "SR_CGACTAID": 0,  # the first block of its cluster is the one that is run
    "SRZ": 0,
    "SR_SWINHI": Input("SR_SWINHI"),
    "SR_EQMASK": _OWN_LANE,
    "SR_LTMASK": _LOWER_LANES,
    "SR_LEMASK": either(_OWN_LANE, _LOWER_LANES),
    "SR_GEMASK": inverse(_LOWER_LANES),
    "SR_GTMASK": inverse(either(_OWN_LANE, _LOWER_LANES)),
}


@lru_cache(maxsize=20_000)
def results(line: Line) -> dict[int, Expr]:
    meaning = _MEANINGS.get(line.mnemonic) or _MEANINGS.get(line.mnemonic.removeprefix("U"))
    found: dict[int, Expr] = {}
    for target, words in meaning(line) if meaning else ():
        bit = target if isinstance(target, int) else target.bit
        found |= {} if bit is None else dict(enumerate(words, bit))
    return found


def _split(line: Line) -> tuple[Term, list[Term], list[Term], list[Term]]:
    """The result, the predicates that are written, the sources, and the predicates that are read."""
    places = [place for place, term in enumerate(line.terms) if not term.is_predicate]
    terms = line.terms
    return (
        terms[places[0]],
        [*terms[: places[0]], *terms[places[0] + 1 : places[1]]],
        [terms[n] for n in places[1:]],
        list(terms[places[-1] + 1 :]),
    )


def _one_if(predicates: list[Term]) -> Expr:
    return total(*(both(each.value(), 1) for each in predicates))


def _move(line: Line) -> _Results:
    target, _, (source, *mask), _ = _split(line)
    if not mask and not line.has("OR", "FILL", "BROADCAST"):
        words = tuple(map(source.value, range(4 if line.has("128") else 2 if line.has("64") else 1)))
        width = 8 if line.has("U8", "S8") else 16 if line.has("U16", "S16") else 0
        yield target, (field(words[0], 0, width, line.has("S8", "S16")),) if width else words


def _special(line: Line) -> _Results:
    names = (*line.terms[1].marks, *(atom.text for atom in line.terms[1].atoms))
    value = next((_SPECIAL[each.upper()] for each in names if each.upper() in _SPECIAL), None)
    yield line.terms[0], (value, value) if value == 0 else (value,)


def _half_constants(line: Line) -> _Results:
    """A move on another pipe."""
    halves = [term.atoms[0].value for term in line.terms[3:] if term.pattern in "IF"]
    is_plain = set(line.modifiers) <= {"MMA"} and line.terms[1].word() == 0 == line.terms[2].word()
    if is_plain and len(halves) == 2 and all(not isinstance(each, str) and abs(each) <= 65504 for each in halves):
        yield line.terms[0], (int.from_bytes(struct.pack(">ee", *halves)),)


def _add(line: Line) -> _Results:
    target, carries, sources, carried = _split(line)
    if line.has("ISAT") or any(each.endswith(("X2", "X4")) for each in line.modifiers):
        return
    terms = [each for each in sources if each.word() != 0]
    values, carry = [each.value() for each in terms], None
    if len(terms) == 2 and not carried and "-" in terms[0].marks ^ terms[1].marks:
        one, other = sorted(terms, key=lambda each: "-" in each.marks)
        carry = apply("ge.u", one.value(), other.word())
    elif not any("-" in each.marks for each in terms) and len(terms) <= 2 and not carried:
        carry = carry_of(*[*values, 0, 0][:2])
    high = None
    if line.has("64") and carry is not None:
        highs = (inverse(each.word(1)) if "-" in each.marks else each.value(1) for each in terms)
        high = total(*highs, both(carry, 1))
    yield target, (total(*values, _one_if(carried)), high)
    yield from zip(carries, [(carry,), (None if carry is None else 0,)], strict=False)


def _multiply_add(line: Line) -> _Results:
    target, _, (one, other, *rest), carried = _split(line)
    factors, addend = (one.value(), other.value()), rest[0].value() if rest else 0
    low = 0 if 0 in factors else factors[0] if factors[1] == 1 else apply("multiply", *factors)
    high = total(apply(f"multiply_high.{line.sign}", *factors), rest[0].value(1) if rest else 0)
    high = total(high, both(carry_of(low, addend), 1), _one_if(carried))
    yield target, (high,) if line.has("HI") else (total(low, addend, _one_if(carried)), high)


def _scaled_add(line: Line) -> _Results:
    target, carries, (scaled, addend, *rest), carried = _split(line)
    by = rest[-1].word() if rest else 0
    if not isinstance(by, int) or (line.has("HI") and scaled.marks):
        return
    value = apply("shift_left", scaled.value(), by)
    if line.has("HI"):
        above = apply("shift_right.s", scaled.value(), 31) if line.has("SX32") else rest[0].value()
        value = funnel_right(scaled.value(), above, 32 - by)
        value = apply("shift_right.s", scaled.value(), 32 - by) if line.has("SX32") else value
    yield target, (total(value, addend.value(), _one_if(carried)),)
    yield from ((each, (None if scaled.marks | addend.marks else carry_of(value, addend.value()),)) for each in carries)


def _logic(line: Line) -> _Results:
    target, flags, (*sources, table), joined = _split(line)
    if isinstance(number := table.word(), int) and len(sources) == 3:
        value = by_truth_table(number, *(each.value() for each in sources))
        yield target, (value,)
        join = both if line.has("PAND") else either
        yield from ((each, (join(apply("any_bit", value), joined[0].value() if joined else 0),)) for each in flags)


def _predicate_logic(line: Line) -> _Results:
    inputs = [each.value() if each.is_predicate else apply("lt.s", each.word(), 0) for each in line.terms[2:5]]
    for target, table in zip(line.terms[:2], line.terms[5:], strict=False):
        yield target, (by_truth_table(number, *inputs) if isinstance(number := table.word(), int) else None,)


def _funnel_shift(line: Line) -> _Results:
    low, by, high = (each.value() for each in line.terms[1:4])
    most, sign = 63 if line.has("U64", "S64") else 32, "s" if line.has("S32", "S64") else "u"
    if line.has("W"):
        by = both(by, 63 if most == 63 else 31)
    if line.has("L") and not line.has("HI"):
        value = apply("shift_left", low, by)
    elif line.has("R") and line.has("HI"):
        value = apply(f"shift_right.{sign}", high, by)
    elif not isinstance(by, int):
        by = apply("min.u", by, 32) if most == 32 else None
        value = funnel_right(low, high, by if line.has("R") else apply("subtract", 32, by))
    elif min(by, most) > 32:
        value = apply("shift_left", low, by - 32) if line.has("L") else apply(f"shift_right.{sign}", high, by - 32)
    else:
        value = funnel_right(low, high, min(by, 32) if line.has("R") else 32 - min(by, 32))
    yield line.terms[0], (value,)


def _compare(line: Line) -> _Results:
    _, _, one, other, _, *earlier = line.terms
    relation = next((each.lower() for each in line.modifiers if each in _RELATIONS), None)
    if relation is None:
        return
    holds = apply(f"{relation}.{line.sign}", one.value(), other.value())
    if line.has("U64", "S64"):
        holds = effects.compare_pairs(relation, line.sign, (one.value(), one.value(1)), (other.value(), other.value(1)))
    elif earlier:
        holds = apply("select", apply("eq.u", one.value(), other.value()), earlier[0].value(), holds)
    yield from _joined(line, holds)


def _joined(line: Line, holds: Expr) -> _Results:
    first, second, _, _, joined, *_ = line.terms
    table = 0b1110 if line.has("OR") else 0b0110 if line.has("XOR") else 0b1000
    yield first, (by_truth_table(table, joined.value(), holds),)
    yield second, (by_truth_table(table, joined.value(), inverse(holds)),)


def _compare_floats(line: Line) -> _Results:
    """As kernels test whether a factor is 0 or 1. Of a double, the high word decides."""
    relation = next((each[:2] for each in line.modifiers if each in ("EQ", "EQU", "NE", "NEU")), None)
    if relation and len(line.terms) == 5 and not any(each.marks or each.pattern == "F" for each in line.terms[2:4]):
        word = int(line.mnemonic == "DSETP")
        yield from _joined(line, apply(f"{relation.lower()}.u", line.terms[2].word(word), line.terms[3].word(word)))


def _select(line: Line) -> _Results:
    target, one, other, condition = line.terms
    yield target, tuple(apply("select", condition.value(), one.value(word), other.value(word)) for word in (0, 1))


def _extreme(line: Line) -> _Results:
    target, _, sources, choices = _split(line)
    if set(line.modifiers) <= {"U32", "S32"} and choices and choices[0].value() in (0, TRUE):
        name, values = f"{'min' if choices[0].value() else 'max'}.{line.sign}", [each.value() for each in sources]
        if len(values) == 3:
            values[:2] = [apply("add" if "ADD" in line.mnemonic else name, *values[:2])]
        yield target, (apply(name, *values),)


def _magnitude(line: Line) -> _Results:
    value = line.terms[1].value()
    yield line.terms[0], (apply("max.s", value, apply("subtract", 0, value)),)


def _permute(line: Line) -> _Results:
    target, low, selector, high = line.terms
    if isinstance(choices := selector.word(), int) and not line.modifiers:
        pieces = [(choices >> 4 * byte & 7, choices >> 4 * byte & 8) for byte in range(4)]
        yield target, (effects.bytes_of((low.value(), high.value()), pieces),)


def _extend(line: Line) -> _Results:
    if isinstance(width := line.terms[2].word(), int) and width < 32:
        yield line.terms[0], (field(line.terms[1].value(), 0, width, line.sign == "s"),)


def _bit_mask(line: Line) -> _Results:
    ones = apply("subtract", apply("shift_left", 1, line.terms[2].value()), 1)
    yield line.terms[0], (None if line.modifiers else apply("shift_left", ones, line.terms[1].value()),)


def _population(line: Line) -> _Results:
    yield line.terms[0], (apply("population", line.terms[1].value()),)


def _shuffle(line: Line) -> _Results:
    flag, target, value, lane, bounds = line.terms
    if not isinstance(packed := bounds.word(), int):
        return
    segment, by = packed >> 8 & 31, both(lane.value(), 31)
    first = both(LANE, segment)
    bound = either(first, packed & 31 & ~segment)
    source = apply("subtract" if line.has("UP") else "add" if line.has("DOWN") else "xor", LANE, by)
    source = either(first, both(by, ~segment & 31)) if line.has("IDX") else source
    is_inside = apply("ge.s" if line.has("UP") else "le.s", source, bound)
    yield flag, (is_inside,)
    yield target, (apply("of_lane", value.value(), apply("select", is_inside, source, LANE)),)


def _vote(line: Line) -> _Results:
    *masks, flag, condition = line.terms
    voters = both(ACTIVE, line.guard)
    ayes, noes = (apply("ballot", both(voters, each), 0) for each in (condition.value(), inverse(condition.value())))
    yield from ((each, (ayes,)) for each in masks)
    if not line.has("EQ"):
        yield flag, (apply("any_bit", ayes) if line.has("ANY") else inverse(apply("any_bit", noes)),)


def elected(among: Expr) -> Expr:
    """One thread of each warp."""
    return both(among, apply("eq.u", LANE, apply("first_lane", both(ACTIVE, among))))


def _elect(line: Line) -> _Results:
    yield line.terms[0], (elected(line.guard),)


def _byte_of(line: Line, term: Term) -> int:
    return next((8 * byte for byte in (1, 2, 3) if line.has(f"B{byte}") or f".B{byte}" in term.marks), 0)


def _pack_predicates(line: Line) -> _Results:
    target, _, rest, mask = line.terms
    first, shift = FIRST_BITS["UP" if line.mnemonic[0] == "U" else "P"], _byte_of(line, rest)
    if isinstance(bits := mask.word(), int):
        flags = (both(Reg(first + number), 1 << number + shift) for number in range(7) if bits >> number & 1)
        yield target, (total(both(rest.word(), ONES ^ (bits & 0xFF) << shift), *flags),)


def _unpack_predicates(line: Line) -> _Results:
    _, source, *mask = line.terms
    first, shift = FIRST_BITS["UP" if line.mnemonic[0] == "U" else "P"], _byte_of(line, source)
    if isinstance(bits := mask[0].word() if mask else 0x7F, int):
        numbers = (number for number in range(7) if bits >> number & 1)
        yield from (
            (first + number, (apply("any_bit", both(source.word(), 1 << number + shift)),)) for number in numbers
        )


def _load(line: Line) -> _Results:
    """All threads that read one address get one value."""
    if line.terms[-1].pattern.endswith("]") and not line.terms[0].is_predicate and not line.has("STRONG"):
        yield line.terms[0], (apply("load", line.terms[-1].address),) * 4


def _to_float(line: Line) -> _Results:
    if line.has("RP") and set(line.modifiers) <= {"RP", "U32", "F32", "S32"}:  # as a division starts
        yield line.terms[0], (apply("to_float", line.terms[1].value(), 0),)


def _reciprocal(line: Line) -> _Results:
    if line.modifiers == ("RCP",):
        yield line.terms[0], (apply("divide_floats", 0x3F80_0000, line.terms[1].value()),)


def _to_integer(line: Line) -> _Results:
    if set(line.modifiers) == {"FTZ", "U32", "TRUNC", "NTZ"}:
        yield line.terms[0], (apply("to_integer", line.terms[1].value(), 0),)


_MEANINGS: dict[str, Callable[[Line], _Results]] = {
    **dict.fromkeys(("MOV", "R2UR", "LDC", "LDCU"), _move),
    **dict.fromkeys(("S2R", "S2UR", "CS2R"), _special),
    **dict.fromkeys(("IADD3", "IADD", "VIADD"), _add),
    **dict.fromkeys(("IMAD", "IMUL"), _multiply_add),
    **dict.fromkeys(("IMNMX", "VIMNMX", "VIMNMX3", "VIADDMNMX"), _extreme),
    **dict.fromkeys(("VOTE", "VOTEU"), _vote),
    **dict.fromkeys(("P2R", "UP2UR"), _pack_predicates),
    **dict.fromkeys(("R2P", "UR2UP"), _unpack_predicates),
    **dict.fromkeys(("LDS", "LDG", "LD"), _load),
    "HFMA2": _half_constants,
    "LEA": _scaled_add,
    "LOP3": _logic,
    "PLOP3": _predicate_logic,
    "SHF": _funnel_shift,
    "ISETP": _compare,
    **dict.fromkeys(("FSETP", "DSETP"), _compare_floats),
    "SEL": _select,
    "IABS": _magnitude,
    "PRMT": _permute,
    "SGXT": _extend,
    "BMSK": _bit_mask,
    "POPC": _population,
    "SHFL": _shuffle,
    "ELECT": _elect,
    "I2F": _to_float,
    "MUFU": _reciprocal,
    "F2I": _to_integer,
}
