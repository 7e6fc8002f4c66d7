"""Literal lines: two 32-bit values, each an integer with its float beside it, or a symbol."""

import math
import struct
from collections.abc import Sequence

from sass_lsp.base.parsing import Token
from sass_lsp.base.wording import shortened
from sass_lsp.isa.evergreen.encoding import layouts
from sass_lsp.isa.evergreen.encoding.fields import Encoding, Fault, Kind, Reader
from sass_lsp.isa.evergreen.syntax.parser import Part

_SPAN = 1 << 32


def spell_float(bits: int) -> str:
    """As llc prints it."""
    (value,) = struct.unpack("<f", bits.to_bytes(4, "little"))
    return "nan" if math.isnan(value) else f"{value:e}".replace("inf", "INF")


def signed(bits: int) -> int:
    return bits - _SPAN if bits >= _SPAN // 2 else bits


def integer_of(part: Part) -> int:
    return -part.numbers[0] if part.text[0] == "-" else part.numbers[0]


def read(parts: Sequence[Part]) -> Encoding:
    head = Token("", parts[0].token.start, parts[-1].token.end)
    encoding = Encoding(Kind.LITERALS, "A literal line", head, layouts.LITERALS)
    reader = Reader(encoding, parts, "2(2.802597e-45), 0(0.000000e+00)")
    for name in layouts.LITERALS:
        part = reader.need("a second value", "literal_value", "literal_symbol")
        if part and part.kind == "literal_symbol":
            encoding.places[part] = [name]
            encoding.hidden |= {name}
        elif part:
            _read_value(reader, name, part)
    return reader.finish()


def _read_value(reader: Reader, name: str, part: Part) -> None:
    number = integer_of(part)
    if not -_SPAN // 2 <= number < _SPAN:
        reader.fault("out-of-range", part.token, f"{shortened(part.token.text)} does not fit 32 bits.")
        return
    reader.put(name, number % _SPAN, part)
    start = part.token.text.index("(") + 1
    written, right = part.token.text[start:-1], spell_float(number % _SPAN)
    try:
        agrees = f"{float(written):e}" == f"{float(right):e}"
    except ValueError:
        agrees = False
    if not agrees:
        token = Token(right, part.token.start + start, part.token.end - 1)
        message = f"The integer {number} is the float {right}, not {shortened(written)}. The integer is what runs."
        reader.encoding.faults.append(Fault("literal-mismatch", token, message, spelt_out=False, certain=False))


def spell(word: int) -> str:
    return ", ".join(f"{signed(bits)}({spell_float(bits)})" for bits in layouts.unpack(layouts.LITERALS, word).values())


def likeliest_spelling(part: Part) -> str:
    """As a float if it is one of an everyday size. Small integers are denormals, and masks are huge or NaN."""
    bits = integer_of(part) % (1 << 32)
    if 0x60 <= bits >> 23 & 0xFF <= 0xA0:
        return repr(float(spell_float(bits)))
    return str(signed(bits)) if abs(signed(bits)) < 1 << 16 else hex(bits)
