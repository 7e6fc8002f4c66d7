"""The operations that the scalar and the vector unit have in common, by the stem of their mnemonics."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from sass_lsp.ir import effects
from sass_lsp.ir.effects import Expr, apply, both, by_truth_table, either, field, funnel_right, inverse, total
from sass_lsp.isa.amdgcn.semantics.operands import Words

TRUTH_TABLES = {"and": 8, "or": 14, "xor": 6, "nand": 7, "nor": 1, "xnor": 9, "andn2": 4, "orn2": 13}
TRUTH_TABLES |= {"andn1": 2, "and_not0": 2, "orn1": 11, "or_not0": 11}

_NAME = re.compile(r"[sv]_(\w+?)(?:_[uibf]\d\d)?_([uibf])(\d+)")
_RELATIONS = {"lg": "ne", **{name: name for name in ("eq", "ne", "lt", "le", "gt", "ge")}}


@lru_cache(maxsize=4096)
def parts_of(name: str) -> tuple[str, str, int]:
    """`v_mad_i32_i24` is mad, s and 24. The kind of a float is f."""
    match = _NAME.fullmatch(name)
    return (match[1], {"i": "s", "f": "f"}.get(match[2], "u"), int(match[3])) if match else ("", "", 0)


def shifted(direction: str, value: Expr, by: Expr) -> Expr:
    return apply(direction, value, field(by, 0, 5))


def shifted_pair(stem: str, value: Words, by: Expr) -> Words:
    by = field(by, 0, 6)
    right = "shift_right.s" if stem == "ashr" else "shift_right.u"
    if not isinstance(by, int):
        return (apply("shift_left", value[0], by), None) if stem == "lshl" else (None, apply(right, value[1], by))
    if stem == "lshl":
        high = funnel_right(value[0], value[1], 32 - by) if by <= 32 else apply("shift_left", value[0], by - 32)
        return apply("shift_left", value[0], by), high
    return funnel_right(value[0], value[1], by) if by <= 32 else apply(right, value[1], by - 32), apply(
        right, value[1], by
    )


def sum_of_pairs(one: Words, other: Words) -> Words:
    return total(one[0], other[0]), total(one[1], other[1], both(effects.carry_of(one[0], other[0]), 1))


def comparison(relation: str, kind: str, width: int, one: Words, other: Words) -> Expr:
    if kind == "f":  # as kernels test whether a factor is 0. Of a double, the high word decides.
        word = int(width == 64)
        return apply(f"{relation[:2]}.u", one[word], other[word]) if relation in ("eq", "neq") and width > 16 else None
    if relation not in _RELATIONS:
        return None
    if width == 64:
        return effects.compare_pairs(_RELATIONS[relation], kind, one, other)
    return apply(f"{_RELATIONS[relation]}.{kind}", *(narrowed(each[0], kind, width) for each in (one, other)))


def narrowed(value: Expr, kind: str, width: int) -> Expr:
    return value if width >= 32 else field(value, 0, width, kind == "s")


def extracted(kind: str, value: Expr, offset: Expr, width: Expr) -> Expr:
    if isinstance(offset, int) and isinstance(width, int):
        return field(value, offset, width, kind == "s") if width else 0
    return both(apply("shift_right.u", value, offset), _ones(width)) if kind == "u" else None


def _ones(count: Expr) -> Expr:
    return apply("subtract", apply("shift_left", 1, count), 1)


def _permuted(_: str, high: Expr, low: Expr, selector: Expr) -> Expr:
    choices = [selector >> 8 * byte & 0xFF for byte in range(4)] if isinstance(selector, int) else [9]
    if any(each > 7 and each != 12 for each in choices):
        return None
    return effects.bytes_of((low, high, 0, 0), [(each, 0) for each in choices])


_left = partial(shifted, "shift_left")

# Each takes the kind, and then the sources.
OPERATIONS: dict[str, Callable[..., Expr]] = {
    **dict.fromkeys(("mov", "accvgpr_read", "accvgpr_write", "accvgpr_mov", "sext"), lambda _, a: a),
    **dict.fromkeys(("add", "add3"), lambda _, *terms: total(*terms)),
    **dict.fromkeys(("mul", "mul_lo"), lambda _, a, b: apply("multiply", a, b)),
    **dict.fromkeys(("mad", "mad_legacy"), lambda _, a, b, c: total(apply("multiply", a, b), c)),
    **{
        name: partial(lambda table, _, a, b: by_truth_table(table, a, b), table) for name, table in TRUTH_TABLES.items()
    },
    **{f"lshl{by}_add": partial(lambda by, _, a, b: total(_left(a, by), b), by) for by in range(1, 5)},
    "sub": lambda _, a, b: apply("subtract", a, b),
    "subrev": lambda _, a, b: apply("subtract", b, a),
    "mul_hi": lambda kind, a, b: apply(f"multiply_high.{kind}", a, b),
    "min": lambda kind, a, b: apply(f"min.{kind}", a, b),
    "max": lambda kind, a, b: apply(f"max.{kind}", a, b),
    "abs": lambda _, a: apply("max.s", a, apply("subtract", 0, a)),
    "not": lambda _, a: inverse(a),
    "lshl": lambda _, a, b: _left(a, b),
    "lshr": lambda _, a, b: shifted("shift_right.u", a, b),
    "ashr": lambda _, a, b: shifted("shift_right.s", a, b),
    "lshlrev": lambda _, a, b: _left(b, a),
    "lshrrev": lambda _, a, b: shifted("shift_right.u", b, a),
    "ashrrev": lambda _, a, b: shifted("shift_right.s", b, a),
    "lshl_add": lambda _, a, b, c: total(_left(a, b), c),
    "add_lshl": lambda _, a, b, c: _left(total(a, b), c),
    "lshl_or": lambda _, a, b, c: either(_left(a, b), c),
    "and_or": lambda _, a, b, c: either(both(a, b), c),
    "or3": lambda _, a, b, c: either(either(a, b), c),
    "xor3": lambda _, a, b, c: apply("xor", apply("xor", a, b), c),
    "xad": lambda _, a, b, c: total(apply("xor", a, b), c),
    "bfi": lambda _, a, b, c: either(both(a, b), both(inverse(a), c)),
    "bfm": lambda _, a, b: _left(_ones(field(a, 0, 5)), b),
    "alignbit": lambda _, a, b, c: funnel_right(b, a, field(c, 0, 5)),
    "perm": _permuted,
    "bcnt": lambda _, a, b: total(apply("population", a), b),
    "bcnt1": lambda _, a: apply("population", a),
    "pack_ll": lambda _, a, b: either(field(a, 0, 16), _left(b, 16)),
}

# The steps of an integer division.
ON_FLOATS: dict[str, Callable[..., Expr]] = {
    "cvt_f32_u32": lambda a: apply("to_float", a, 0),
    "cvt_u32_f32": lambda a: apply("to_integer", a, 0),
    "rcp_iflag_f32": lambda a: apply("divide_floats", 0x3F80_0000, a),
    "mul_f32": lambda a, b: apply("multiply_floats", a, b) if 0x4F7F_FFFE in (a, b) else None,
}
