"""Floating-point immediates: bits, values, and nvdisasm's spelling."""

import math
import struct
from typing import NamedTuple


class FloatFormat(NamedTuple):
    """The top `width` bits of the IEEE type that `struct` calls `code`."""

    code: str
    width: int
    quiet_bit: int
    title: str

    @property
    def _dropped(self) -> int:
        return struct.calcsize(self.code) * 8 - self.width

    def value(self, raw: int) -> float:
        data = (raw << self._dropped).to_bytes(struct.calcsize(self.code), "little")
        return float(struct.unpack(f"<{self.code}", data)[0])

    def raw(self, value: float, signalling: bool = False) -> int | None:
        """The bits nearest to `value`; None if it is too large."""
        if math.isnan(value):
            infinity = self.raw(math.copysign(math.inf, value)) or 0
            return infinity | (1 if signalling else 1 << self.quiet_bit)
        try:
            whole = int.from_bytes(struct.pack(f"<{self.code}", value), "little")
        except OverflowError:
            return None
        raw = (whole + (1 << self._dropped >> 1)) >> self._dropped
        return raw if math.isinf(value) or math.isfinite(self.value(raw)) else None

    def loses_bits(self, value: float, raw: int) -> bool:
        """Rounding a fraction to its type is expected. Cutting a double, a whole number or all of a value is not."""
        held = self.value(raw)
        is_whole = value.is_integer() and abs(value) < 1 << 32  # 1e30 is meant roughly
        return math.isfinite(value) and held != value and (self.code == "d" or is_whole or held == 0)

    def briefly(self, raw: int) -> str:
        """With the fewest digits that give these bits."""
        value = self.value(raw)
        if not math.isfinite(value):
            return self.spell(raw).strip()
        rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
        return repr(next(short for short in rounded if self.raw(short) == raw and not self.loses_bits(short, raw)))

    def spell(self, raw: int) -> str:
        """The special values carry a trailing space, as in nvdisasm's `+INF , PT`."""
        value = self.value(raw)
        sign = "-" if raw >> self.width - 1 else "+"
        if math.isnan(value):
            return f"{sign}{'Q' if raw >> self.quiet_bit & 1 else 'S'}NAN "
        if math.isinf(value):
            return f"{sign}INF "
        if value == 0 and sign == "-":
            return "-0.0 "
        return f"{value:.20e}" if abs(value) >= 1e9 else f"{value:.20g}"


FORMATS = {
    "f32": FloatFormat("f", 32, 22, "32-bit float"),
    "f64": FloatFormat("d", 32, 19, "double's upper 32 bits"),
    "f16": FloatFormat("e", 16, 9, "16-bit float"),
    "bf16": FloatFormat("f", 16, 6, "bfloat16"),
}
