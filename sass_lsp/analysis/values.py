"""Integers in all threads of a block at once (concrete values, with the unknown parts carried beside them).

    S2R R0, SR_TID.X           bits 0, 1, 2, ...
    MOV R1, c[0x0][0x160]      bits 4096, a stand-in; tag t, which stands for the parameter
    LEA R2, R0, R1, 0x2        bits 4096, 4100, ...; tag t, so two such addresses can be compared
    IMAD R3, R0, R1, RZ        tags 0, t, 2t, ..., so these cannot
    LDG R4, [R2]               all bits unknown

A tag is linear in the symbols, and a symbol's own is odd. So no symbol bears on the low bits that are 0 in a tag.
"""

import zlib
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from sass_lsp.ir import effects
from sass_lsp.ir.effects import ONES, Apply, Expr, Reg
from sass_lsp.ir.launch import Shape

Lanes: TypeAlias = Any  # an int for all threads, or an array of int64 with one for each
Mask: TypeAlias = Any  # an array of bool

LARGE = 4096  # as a size it fills every tile, and keeps loops going
_SIGN = 1 << 31
_SCRAMBLE = 0x2545_F491


class Value(NamedTuple):
    bits: Lanes
    tag: Lanes = 0  # 0 if the bits follow from the thread's index and constants alone
    unknown: Lanes = 0  # the bits that depend on data


UNKNOWN = Value(0, 0, ONES)


def is_zero(lanes: Lanes) -> bool:
    """Without looking into an array."""
    return lanes.__class__ is int and not lanes


def collapsed(lanes: Lanes) -> Lanes:
    return lanes if lanes.__class__ is int or (lanes != lanes[0]).any() else int(lanes[0])


def among(lanes: Lanes, threads: Mask) -> Lanes:
    return lanes if lanes.__class__ is int else lanes[threads]


def chosen(mask: Mask, new: Value, old: Value) -> Value:
    tag, unknown = (
        one if one.__class__ is int is other.__class__ and one == other else np.where(mask, one, other)
        for one, other in ((new.tag, old.tag), (new.unknown, old.unknown))
    )
    return Value(np.where(mask, new.bits, old.bits), tag, unknown)


class Threads:
    """One block, with a stand-in for each number that is the same in all its threads and not known."""

    def __init__(self, shape: Shape, warp_size: int, stand_in: int = LARGE, decides_splits: bool = False) -> None:
        self.shape, self.warp_size, self._stand_in, self.decides_splits = shape, warp_size, stand_in, decides_splits
        self.count = shape[0] * shape[1] * shape[2]
        self.warps = -(-self.count // warp_size)
        self.numbers = np.arange(self.warps * warp_size)
        self.exists: Mask = self.numbers < self.count
        self.active: Mask = self.exists
        self.guesses = 0  # comparisons that have rested on a stand-in
        self.splits = 0  # of those, the ones with a thread's index
        self._symbols: set[int] = set()
        self.constants: dict[Value, Value] = {}  # by address
        self._inputs: dict[Hashable, Value] = {}

    @cached_property
    def lanes(self) -> Lanes:
        return self.numbers % self.warp_size

    def by_warp(self, lanes: Lanes) -> Any:
        return (np.full(len(self.numbers), lanes) if lanes.__class__ is int else lanes).reshape(self.warps, -1)

    def from_warps(self, own: Any) -> Lanes:
        first = int(own[0])
        return own.repeat(self.warp_size) if (own != first).any() else first

    def input(self, source: effects.Input) -> Value:
        if source == effects.ACTIVE:
            return Value(self.active * ONES)
        if source not in self._inputs:
            self._inputs[source] = self._input(source)
        return self._inputs[source]

    def _input(self, source: effects.Input) -> Value:
        x, y, _ = self.shape
        if source in effects.THREAD:
            axis = effects.THREAD.index(source)
            return Value(collapsed(self.numbers // (1, x, x * y)[axis] % self.shape[axis]))
        if source in effects.BLOCK_SIZE:
            return Value(self.shape[effects.BLOCK_SIZE.index(source)])
        own = {
            effects.LANE: self.lanes,
            effects.WARP: self.numbers // self.warp_size,
            effects.EXISTS: self.exists * ONES,
        }
        if source in own:
            return Value(collapsed(own[source]))
        if source == effects.PACKED_THREAD:
            return Value(sum(self.input(each).bits << 10 * axis for axis, each in enumerate(effects.THREAD)))
        self._symbols.add(tag_of(source.name))
        return Value(0 if source.may_be_an_index else self._stand_in, tag_of(source.name))

    def symbol_at(self, address: Value, is_constant: bool) -> Value:
        """All threads get the same from one address. Neighbours rise, as the start and the end of a range do."""
        bits, tag, unknown = map(self.among_active, address)
        if not (bits.__class__ is int is tag.__class__ and is_zero(unknown)):
            return UNKNOWN
        if known := self.constants.get(Value(bits, tag)):
            return known
        name = _scrambled(_scrambled(bits) + tag) | 1 if is_constant else tag_of(len(self._symbols))
        self._symbols.add(name)
        return Value(self._stand_in * (1 if self.decides_splits else 1 + (bits >> 2) % 8), name)

    @property
    def has_told_its_size(self) -> bool:
        return effects.BLOCK_SIZE[0] in self._inputs

    def is_symbol(self, value: Value) -> bool:
        tag = self.among_active(value.tag)
        return tag.__class__ is int and tag in self._symbols

    def among_active(self, lanes: Lanes) -> Lanes:
        return collapsed(among(lanes, self.active))


def tag_of(name: Hashable) -> int:
    return zlib.crc32(repr(name).encode()) | 1


def evaluate(expression: Expr, registers: Mapping[int, Value], threads: Threads) -> Value:
    if expression.__class__ is Reg:
        return registers.get(expression.bit, UNKNOWN)
    if isinstance(expression, Apply):
        operands = [evaluate(each, registers, threads) for each in expression.operands]
        return OPERATIONS[expression.operation](threads, *operands)
    if isinstance(expression, int):
        return Value(expression & ONES)
    return threads.input(expression) if isinstance(expression, effects.Input) else UNKNOWN


def _scrambled(lanes: Lanes) -> Lanes:
    lanes = (lanes & ONES) * _SCRAMBLE & ONES
    return lanes ^ lanes >> 15


def _spread(one: Value, other: Value) -> Lanes:
    """A carry may take an unknown bit anywhere above it."""
    unknown = one.unknown | other.unknown
    return (unknown | -unknown) & ONES if not is_zero(unknown) else 0


def _smeared(*values: Value) -> Lanes:
    unknown = 0
    for each in values:
        unknown = unknown | each.unknown
    return (unknown != 0) * ONES


def _opaque_tag(salt: int, one: Value, other: Value) -> Lanes:
    """A new symbol, which is the same only for the same operands."""
    tags = one.tag | other.tag
    if is_zero(tags):
        return 0
    mixed = _scrambled(_scrambled(_scrambled(one.bits + salt) + one.tag) + other.bits * 3 + _scrambled(other.tag))
    return (tags != 0) * (mixed | 1)


def _opaque(name: str, function: Callable[[Lanes, Lanes], Lanes]) -> Callable[[Threads, Value, Value], Value]:
    def operation(_: Threads, one: Value, other: Value) -> Value:
        return Value(function(one.bits, other.bits) & ONES, _opaque_tag(salt, one, other), _smeared(one, other))

    salt = tag_of(name)
    return operation


def _signed(bits: Lanes) -> Lanes:
    return (bits ^ _SIGN) - _SIGN


def _least(one: Lanes, other: Lanes) -> Lanes:
    return other + (one - other) * (one < other)


def _add(_: Threads, one: Value, other: Value) -> Value:
    return Value(one.bits + other.bits & ONES, one.tag + other.tag & ONES, _spread(one, other))


def _subtract(_: Threads, one: Value, other: Value) -> Value:
    return Value(one.bits - other.bits & ONES, one.tag - other.tag & ONES, _spread(one, other))


def _multiply(_: Threads, one: Value, other: Value) -> Value:
    if is_zero(other.tag):
        one, other = other, one
    tag = _opaque_tag(1, one, other) if not is_zero(one.tag) else 0 if is_zero(other.tag) else one.bits * other.tag
    return Value(one.bits * other.bits & ONES, tag & ONES, _spread(one, other))


def _shift_left(_: Threads, value: Value, by: Value) -> Value:
    """By 32 or more, it gives 0."""
    count = _least(by.bits, 32)
    tag = _opaque_tag(2, value, by) if not is_zero(by.tag) else 0 if is_zero(value.tag) else value.tag << count & ONES
    unknown = 0 if is_zero(value.unknown) else value.unknown << count & ONES
    return Value(value.bits << count & ONES, tag, unknown | _smeared(by))


def _shift_right(is_signed: bool, _: Threads, value: Value, by: Value) -> Value:
    count, tag, unknown = _least(by.bits, 32), 0, _smeared(by)
    if not is_zero(value.tag | by.tag):
        is_even = (by.tag == 0) & (value.tag & (1 << count) - 1 == 0)
        tag = is_even * (value.tag >> count) + (1 - is_even) * _opaque_tag(3 + is_signed, value, by)
    if not is_zero(value.unknown):
        unknown = unknown | (_signed(value.unknown) if is_signed else value.unknown) >> count & ONES
    return Value((_signed(value.bits) if is_signed else value.bits) >> count & ONES, tag, unknown)


def _free_bits(tag: Lanes) -> Lanes:
    return (tag & -tag) - 1 & ONES


def _and(_: Threads, one: Value, other: Value) -> Value:
    tag = unknown = 0
    if not is_zero(one.tag | other.tag):
        value, mask = (one, other) if is_zero(other.tag) else (other, one)
        free, is_plain = _free_bits(value.tag), mask.tag == 0
        drops, keeps = is_plain & (mask.bits & ~free == 0), is_plain & (mask.bits | free == ONES)
        new = _opaque_tag(5, value, mask) * (1 + is_plain * ((mask.bits & -mask.bits) - 1)) & ONES
        tag = (1 - drops) * (keeps * value.tag + (1 - keeps) * new)
    if not is_zero(one.unknown | other.unknown):
        unknown = (one.unknown | other.unknown) & _may_be_set(one) & _may_be_set(other)
    return Value(one.bits & other.bits, tag, unknown)


def _may_be_set(value: Value) -> Lanes:
    return value.bits | value.unknown | (0 if is_zero(value.tag) else ONES ^ _free_bits(value.tag))


def _merged_tag(salt: int, one: Value, other: Value) -> Lanes:
    """Bits that are put below those of a symbol leave its part alone."""
    if is_zero(one.tag | other.tag):
        return 0
    value, low = (one, other) if is_zero(other.tag) else (other, one)
    keeps = (low.tag == 0) & (low.bits & ~_free_bits(value.tag) == 0)
    return keeps * value.tag + (1 - keeps) * _opaque_tag(salt, value, low)


def _or(_: Threads, one: Value, other: Value) -> Value:
    unknown = one.unknown | other.unknown
    if not is_zero(unknown):
        for each in (one, other):
            unknown = unknown & ~(each.bits & ~each.unknown & _free_bits(each.tag))
    return Value(one.bits | other.bits, _merged_tag(6, one, other), unknown)


def _xor(_: Threads, one: Value, other: Value) -> Value:
    return Value(one.bits ^ other.bits, _merged_tag(7, one, other), one.unknown | other.unknown)


def _not(_: Threads, value: Value) -> Value:
    return Value(value.bits ^ ONES, -value.tag & ONES, value.unknown)


def _compare(relation: Callable[[Any, Any], Any], is_signed: bool, threads: Threads, one: Value, other: Value) -> Value:
    """The stand-ins decide, unless a bound on an index of the threads may be meant to be small.

    A bare parameter may be. One that is worked out, as what is left for this tile, is taken to cover the block.
    """
    unknown = _smeared(one, other)
    if not is_zero(threads.among_active(one.tag - other.tag)):
        threads.guesses += 1
        for index, bound in ((one, other), (other, one)):
            bits = threads.among_active(index.bits) if is_zero(threads.among_active(index.tag)) else 0
            if bits.__class__ is not int:
                threads.splits += 1
                is_covered = np.max(bits) < threads.count and not threads.is_symbol(bound)
                unknown = unknown if threads.decides_splits or is_covered else ONES
    holds = relation(_signed(one.bits), _signed(other.bits)) if is_signed else relation(one.bits, other.bits)
    return Value(holds * ONES, 0, unknown)


def _select(_: Threads, condition: Value, if_true: Value, if_false: Value) -> Value:
    if condition.bits.__class__ is int:
        value = if_true if condition.bits else if_false
    else:
        value = chosen(condition.bits != 0, if_true, if_false)
    return value if is_zero(condition.unknown) else value._replace(unknown=value.unknown | _smeared(condition))


def _known_or(_: Threads, value: Value, fallback: Value) -> Value:
    """Its bits that are not known are the fallback's."""
    return Value(
        value.bits & ~value.unknown | fallback.bits & value.unknown, value.tag, value.unknown & fallback.unknown
    )


def _on_floats(name: str, function: Callable[[Any, Any], Any]) -> Callable[[Threads, Value, Value], Value]:
    """For the steps of an integer division. It corrects its own rounding, so that need not be exact."""

    def on_bits(one: Lanes, other: Lanes) -> Lanes:
        with np.errstate(all="ignore"):
            result = function(*(np.atleast_1d(each).astype(np.uint32).view(np.float32) for each in (one, other)))
            bits = (result.view(np.uint32) if result.dtype == np.float32 else result).astype(np.int64)
        return int(bits[0]) if len(bits) == 1 else bits

    return _opaque(name, on_bits)


def _ballot(threads: Threads, condition: Value, half: Value) -> Value:
    """A bit for each of 32 lanes."""

    def packed(lanes: Lanes) -> Lanes:
        if lanes.__class__ is int:
            return (lanes != 0) * ONES
        words = np.packbits(lanes != 0, bitorder="little").view("<u4")[half.bits :: threads.warp_size // 32]
        return threads.from_warps(words.astype(np.int64))

    return Value(packed(condition.bits), 0, packed(condition.unknown))


def _own_bit(threads: Threads, low: Value, high: Value) -> Value:
    """Of a mask of lanes."""

    def own(one: Lanes, other: Lanes) -> Lanes:
        if one.__class__ is int is other.__class__ and one == other and one in (0, ONES):
            return one
        word = one if threads.warp_size == 32 else np.where(threads.lanes < 32, one, other)
        return (word >> (threads.lanes & 31) & 1) * ONES

    tags = low.tag | high.tag
    return Value(own(low.bits, high.bits), 0, own(low.unknown, high.unknown) | (tags != 0) * ONES)


def _any_bit(threads: Threads, value: Value) -> Value:
    """One bit that is known settles it."""
    threads.guesses += not is_zero(value.tag)
    is_set = value.bits & ~value.unknown != 0
    return Value((value.bits != 0) * ONES, 0, 0 if is_zero(value.unknown) else ((value.unknown != 0) > is_set) * ONES)


def _of_lane(threads: Threads, value: Value, lane: Value) -> Value:
    source = threads.numbers - threads.lanes + lane.bits % threads.warp_size
    bits, tag, unknown = (each if each.__class__ is int else collapsed(each[source]) for each in value)
    return Value(bits, tag, unknown | _smeared(lane) | (lane.tag != 0) * ONES)


def _first_lane(threads: Threads, condition: Value) -> Value:
    """Or 0, if it holds in none."""
    first = threads.from_warps((threads.by_warp(condition.bits | condition.unknown) != 0).argmax(axis=1))
    return Value(first, 0, _of_lane(threads, condition, Value(first)).unknown)


def _population(bits: Lanes, _: Lanes) -> Lanes:
    return bits.bit_count() if bits.__class__ is int else np.bitwise_count(bits).astype(np.int64)


_RELATIONS = {"eq": eq, "ne": ne, "lt": lt, "le": le, "gt": gt, "ge": ge}

OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": _add,
    "subtract": _subtract,
    "multiply": _multiply,
    "multiply_high.u": _opaque("hu", lambda one, other: one * other >> 32),
    "multiply_high.s": _opaque("hs", lambda one, other: _signed(one) * _signed(other) >> 32),
    "carry": _opaque("carry", lambda one, other: one + other >> 32),
    "min.u": _opaque("min.u", _least),
    "min.s": _opaque("min.s", lambda one, other: _least(_signed(one), _signed(other))),
    "max.u": _opaque("max.u", lambda one, other: -_least(-one, -other)),
    "max.s": _opaque("max.s", lambda one, other: -_least(-_signed(one), -_signed(other))),
    "population": lambda threads, value: _opaque("population", _population)(threads, value, value),
    "shift_left": _shift_left,
    "shift_right.u": partial(_shift_right, False),
    "shift_right.s": partial(_shift_right, True),
    "and": _and,
    "or": _or,
    "xor": _xor,
    "not": _not,
    **{f"{name}.{kind}": partial(_compare, each, kind == "s") for name, each in _RELATIONS.items() for kind in "us"},
    "to_float": _on_floats("to_float", lambda one, _: one.view(np.uint32).astype(np.float32)),
    "to_integer": _on_floats("to_integer", lambda one, _: np.clip(np.nan_to_num(one.astype(float)), 0, ONES)),
    "divide_floats": _on_floats("divide", np.divide),
    "multiply_floats": _on_floats("multiply", np.multiply),
    "known_or": _known_or,
    "select": _select,
    "load": partial(Threads.symbol_at, is_constant=False),
    "constant": partial(Threads.symbol_at, is_constant=True),
    "ballot": _ballot,
    "own_bit": _own_bit,
    "any_bit": _any_bit,
    "of_lane": _of_lane,
    "first_lane": _first_lane,
}
