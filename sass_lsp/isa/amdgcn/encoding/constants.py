"""Numbers as sources: which are inline, and what the others become as a literal."""

import math
import struct
from functools import cache

from sass_lsp.isa.amdgcn.encoding.form import ZERO_CODE, Slot

_RECIPROCAL_OF_TWO_PI = 0.15915494309189532
_FIRST_FLOAT_CODE = 240
_FLOATS = (0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, _RECIPROCAL_OF_TWO_PI)
INTEGER_CODES = {
    **{number: ZERO_CODE + number for number in range(65)},
    **{-number: 192 + number for number in range(1, 17)},
}
_LETTERS = {"f16": "<e", "f32": "<f", "f64": "<d"}
SIGN_BITS = {"f16": 1 << 15, "bf16": 1 << 15, "f32": 1 << 31, "f64": 1 << 63}


def float_bits(value: float, format_name: str) -> int | None:
    """None if the format cannot come near it."""
    try:
        bits = int.from_bytes(struct.pack(_LETTERS.get(format_name, "<f"), value), "little")
    except OverflowError:
        return None
    if format_name == "bf16":
        return bits + 0x7FFF + (bits >> 16 & 1) >> 16
    is_lost = (
        value
        and float_of(bits, format_name) != value
        and abs(value) < {"f16": 2**-14, "f32": 2**-126}.get(format_name, 0)
    )
    return None if is_lost or math.isinf(value) else bits


def float_of(bits: int, format_name: str) -> float:
    letter = _LETTERS.get(format_name, "<f")
    value: float = struct.unpack(
        letter, (bits << 16 * (format_name == "bf16")).to_bytes(struct.calcsize(letter), "little")
    )[0]
    return value


@cache
def _patterns(type_name: str) -> dict[int, int]:
    if type_name[0] == "i":
        return {number % (1 << int(type_name[1:])): code for number, code in INTEGER_CODES.items()}
    if type_name == "f16x2":  # the same in both halves
        return {bits * 0x10001: code for bits, code in _patterns("f16").items() if bits > 0}
    patterns = {float_bits(value, type_name) or 0: code for code, value in enumerate(_FLOATS, _FIRST_FLOAT_CODE)}
    if type_name == "bf16":  # there the constant is cut, not rounded
        patterns[0x3E22] = patterns.pop(0x3E23)
    # A 64-bit pattern comes as a signed number.
    return patterns | {
        bits - 2 * SIGN_BITS[type_name]: code for bits, code in patterns.items() if bits & SIGN_BITS[type_name]
    }


def may_be_inline(value: int) -> bool:
    """In an operand of any type."""
    return value in _all_patterns()


@cache
def _all_patterns() -> frozenset[int]:
    return frozenset(value for name in ("i16", "i32", "f16x2", *SIGN_BITS) for value in _patterns(name))


def format_of(slot: Slot) -> str:
    return next((name for name in (slot.float_format, *slot.inline_types) if name in SIGN_BITS), "f32")


def inline_code(value: int | float, slot: Slot) -> int | None:
    if not slot.takes_inline:
        return None
    if isinstance(value, int):
        codes = (table[value] for table in (INTEGER_CODES, *map(_patterns, slot.inline_types)) if value in table)
        return next(codes, None)
    format_name = "f64" if "f64" in slot.inline_types else format_of(slot)
    bits = float_bits(value, format_name)
    if format_name == "bf16" and abs(value - _RECIPROCAL_OF_TWO_PI) < 1e-8:
        bits = 0x3E22
    return ZERO_CODE if bits == 0 else _patterns(format_name).get(bits or 0) if slot.takes_float_names else None


def literal_of(value: int | float, slot: Slot) -> int | None:
    """None if it does not fit. Of a double, a literal holds the upper half."""
    if isinstance(value, int):
        size = min(slot.literal_bits, 32)
        fits = -(1 << size - 1) <= value < 1 << size
        return (
            value
            % 2
            ** (
                16
                if slot.literal_bits == 16 and slot.float_format.endswith("f16") and "i16" in slot.inline_types
                else 32
            )
            if fits
            else None
        )
    bits = float_bits(value, slot.float_format) if slot.float_format else None
    return bits >> 32 if bits and slot.float_format == "f64" else bits


def long_literal_of(value: int | float, slot: Slot, marks: frozenset[str], is_forced: bool) -> tuple[int, int] | None:
    """For a 64-bit operand on a chip with 64-bit literals: the literal and its size in bytes, if it fits.

    `is_forced` if the instruction always has eight bytes of literal.
    """
    is_double = slot.float_format == "f64"
    if isinstance(value, float):
        bits = float_bits(value, "f64") if is_double else None
    elif is_double and "lit64" not in marks and ("lit" in marks or -(1 << 31) <= value < 1 << 32):
        bits = value % (1 << 32) << 32  # a short number is the upper half
    else:
        bits = value % (1 << 64)
    if bits is None:
        return None
    if is_forced or "lit64" in marks:
        return bits, 8
    short = bits >> 32 if is_double else bits % (1 << 32)
    if "lit" in marks:
        return short, 8
    if (bits % (1 << 32) == 0) if is_double else bits < 1 << 31:
        return short, 4
    if slot.literal_bits == 64:
        return bits, 8
    return None if literal_of(value, slot) is None else (short, 4)


def spell_code(code: int, slot: Slot) -> str | None:
    if 0 <= code - _FIRST_FLOAT_CODE < len(_FLOATS):
        patterns = (bits for name in slot.inline_types for bits, own in _patterns(name).items() if own == code)
        if not slot.takes_float_names and (bits := next(patterns, None)):  # the fraction would become a literal
            return hex(bits)
        value = _FLOATS[code - _FIRST_FLOAT_CODE]
        return str(value) if "f64" in slot.inline_types else str(round(value, 8))
    return next((str(number) for number, own in INTEGER_CODES.items() if own == code), None)
