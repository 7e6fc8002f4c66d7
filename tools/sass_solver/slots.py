"""Learns which registers each form reads and writes from nvdisasm's life-range chart."""

import random
from collections.abc import Generator, Iterable
from functools import cached_property
from itertools import product

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.form import GUARD, REUSE, WORD_BYTES, Access, Field, Form, Slots, Usage, Width
from sass_lsp.isa.sass.ops import op_named
from sass_lsp.isa.sass.syntax import statement as kinds
from tools.chart import Marks
from tools.sass_solver.probe import T, plain

# One operand of each register file stands at its near place, and all the others are parked far from it.
# The gap holds the widest operand, an accumulator of 128 registers. The guard is number 0.
_NEAR = {"R": 4, "UR": 8, "P": 2, "UP": 2}
_FAR = {"R": 136, "UR": 40, "P": 5, "UP": 5}
_SMALL_IMMEDIATE = 4  # texture masks decide how many registers are written
_BACKGROUNDS = 2
_TESTS = 40
_TESTS_OF_INTRICATE = 300
_ROUNDS = 5
_UR4_IN_EVERY_BYTE = int.from_bytes(bytes([4]) * WORD_BYTES)

_Charting = Generator[list[int], list[Marks | None], T]
_Unit = tuple[Bits, list[int]]


class _Bench:
    """A form made ready for charting: which of its bits may decide a width, and which registers can be moved."""

    def __init__(self, form: Form, example: int) -> None:
        self.form = form
        movable = [(index, field) for index, field in enumerate(form.fields) if field and _is_movable(field)]
        # Of atoms that share their bits, only the one that names the lowest register is moved.
        lowest = {field.bits: index for index, field in sorted(movable, key=lambda pair: (-pair[1].bias, -pair[0]))}
        self.registers = {index: field for index, field in movable if lowest[field.bits] == index}
        base = plain(example) & ~form.free
        self.base = GUARD.write(base, 0) if form.guard else base
        self.units: list[_Unit] = [(g.bits, list(g.values)) for g in form.groups if g.bits.mask & ~REUSE.mask]
        for field in filter(None, form.fields):
            if field.relative:
                self.base = field.bits.write(self.base, field.raw(0))
            elif field.kind == kinds.INTEGER and field.bits.width <= _SMALL_IMMEDIATE:
                self.units.append(
                    (field.bits, [raw for raw in range(1 << field.bits.width) if raw not in field.reserved])
                )
        self._seed = example

    @cached_property
    def backgrounds(self) -> list[int]:
        source = random.Random(self._seed)
        shuffled = (_with(self.base, ((b, source.choice(raws)) for b, raws in self.units)) for _ in range(_TESTS))
        return list(dict.fromkeys([self.base, *shuffled]))

    @cached_property
    def sparse_backgrounds(self) -> list[int]:
        """With most modifiers at their lowest value, as in real code. Random words are seldom like that."""
        source = random.Random(self._seed)
        settings = (
            [(bits, source.choice(raws) if source.random() < 0.4 else min(raws)) for bits, raws in self.units]
            for _ in range(_TESTS_OF_INTRICATE)
        )
        return list(dict.fromkeys(_with(self.base, each) for each in settings))

    def usages(self, words: list[int]) -> _Charting[list[Usage | None]]:
        turns = _turns(self.registers)
        placed = [_placed(word, self.registers, turn) for word in words for turn in turns]
        # One reserved word would cost the whole opcode its chart.
        legal = [word for word in placed if not self.form.exclusion(word)]
        marks = dict(zip(legal, (yield legal), strict=True))
        charts = (placed[start : start + len(turns)] for start in range(0, len(placed), len(turns)))
        return [_usage(self.form, self.registers, turns, [marks.get(word) for word in each]) for each in charts]


def find_slots(form: Form, example: int, inherited: Slots | None) -> _Charting[Slots | None]:
    """`inherited` are the slots of the same form on another chip. They are kept if a sample bears them out."""
    # For a call the chart shows the calling convention, and it cannot follow a jump through memory.
    if form.mnemonic == "CALL":
        return _jump_slots(form)
    bench = _Bench(form, example)
    (ordinary,) = yield from bench.usages([bench.base])
    if ordinary is None:
        return _jump_slots(form)
    implicit = (ordinary.implicit_reads, ordinary.implicit_writes, (yield from _find_descriptor(bench)))
    bench.units += yield from _unprinted_units(bench, ordinary)
    if inherited and inherited[1:] == implicit:
        sample = bench.backgrounds[:_BACKGROUNDS]
        if not _mispredicted(inherited.widths, dict(zip(sample, (yield from bench.usages(sample)), strict=True))):
            return inherited
    return Slots((yield from _find_widths(bench)), *implicit)


def _find_descriptor(bench: _Bench) -> _Charting[Field | None]:
    """A uniform pair in the unprinted bits. The chart does not show it when it is UR0."""
    free = bench.form.free & ~REUSE.mask
    base = bench.base | free & _UR4_IN_EVERY_BYTE
    (usage,) = yield from bench.usages([base])
    if usage is None or usage.implicit_reads != ("UR4", "UR5"):
        return None
    moved = yield from bench.usages([base ^ 1 << bit for bit in set_bits(free)])
    deciding = (bit for bit, other in zip(set_bits(free), moved, strict=True) if other != usage)
    return Field("UR", Bits.of(deciding))


def _unprinted_units(bench: _Bench, ordinary: Usage) -> _Charting[list[_Unit]]:
    """Bits that change no text, and yet the width of an operand."""
    free = bench.form.free & ~REUSE.mask
    (filled,) = yield from bench.usages([bench.base | free])
    if filled is None or filled.accesses == ordinary.accesses:
        return []
    flipped = zip(
        set_bits(free), (yield from bench.usages([bench.base | 1 << bit for bit in set_bits(free)])), strict=True
    )
    return [(Bits.of([bit]), [0, 1]) for bit, usage in flipped if usage and usage.accesses != ordinary.accesses]


def _find_widths(bench: _Bench) -> _Charting[tuple[Width, ...]]:
    """A modifier may matter only beside certain others. So the result is tested, and a miss is a new background."""
    deciding: list[set[int]] = [set() for _ in bench.form.fields]  # for each atom, the units that change its access
    backgrounds = bench.backgrounds[:_BACKGROUNDS]
    for _ in range(_ROUNDS):
        yield from _find_deciding(bench, backgrounds, deciding)
        cases = [_combinations(bench.base, [bench.units[index] for index in sorted(each)]) for each in deciding]
        is_intricate = any(len(units) > 1 for units in deciding)
        tests = [*bench.backgrounds, *(bench.sparse_backgrounds if is_intricate else ())]
        words = list(dict.fromkeys([*tests, *(word for each in cases for word in each)]))
        charted = dict(zip(words, (yield from bench.usages(words)), strict=True))
        widths = tuple(
            _fewest_bits({word: usage.accesses[atom] for word in each if (usage := charted[word])})
            for atom, each in enumerate(cases)
        )
        backgrounds = _mispredicted(widths, {word: charted[word] for word in tests})[:_BACKGROUNDS]
        if not backgrounds:
            break
    return widths


def _find_deciding(bench: _Bench, backgrounds: list[int], deciding: list[set[int]]) -> _Charting[None]:
    units = bench.units
    trials = [(index, word, raw) for index, (_, raws) in enumerate(units) for word in backgrounds for raw in raws]
    results = yield from bench.usages([units[index][0].write(word, raw) for index, word, raw in trials])
    first_seen: dict[tuple[int, int], Usage] = {}
    for (index, word, _), usage in zip(trials, results, strict=True):
        if usage:
            for atom, access in enumerate(first_seen.setdefault((index, word), usage).accesses):
                if access != usage.accesses[atom]:
                    deciding[atom].add(index)


def _mispredicted(widths: tuple[Width, ...], charted: dict[int, Usage | None]) -> list[int]:
    return [
        word
        for word, usage in charted.items()
        if usage and usage.accesses != tuple(width.cases.get(width.bits.read(word)) for width in widths)
    ]


def _jump_slots(form: Form) -> Slots | None:
    """A jump writes nothing. It reads its predicates, and a register that it names is half of a 64-bit address."""
    if not op_named(form.mnemonic).has_absolute_target:
        return None
    reads = (0 if field is None else {"R": 3, "UR": 3, "P": 1, "UP": 1}.get(field.kind, 0) for field in form.fields)
    return Slots(tuple(Width(Bits(()), {0: Access(mask)}) for mask in reads))


def _combinations(base: int, units: list[_Unit]) -> list[int]:
    return [_with(base, choice) for choice in product(*([(bits, raw) for raw in raws] for bits, raws in units))]


def _is_movable(field: Field) -> bool:
    return field.kind in _NEAR and field.limits[0] <= _NEAR[field.kind] and _FAR[field.kind] <= field.limits[1]


def _with(word: int, settings: Iterable[tuple[Bits, int]]) -> int:
    for bits, raw in settings:
        word = bits.write(word, raw)
    return word


def _turns(registers: dict[int, Field]) -> list[list[int]]:
    """The atoms that are tested together: one of each register file."""
    by_file = [[index for index, field in registers.items() if field.kind == kind] for kind in _NEAR]
    count = max(1, *map(len, by_file))
    return [[atoms[turn] for atoms in by_file if turn < len(atoms)] for turn in range(count)]


def _placed(word: int, registers: dict[int, Field], near: list[int]) -> int:
    word = _with(word, ((field.bits, field.raw(_FAR[field.kind])) for field in registers.values()))
    return _with(word, ((registers[atom].bits, registers[atom].raw(_NEAR[registers[atom].kind])) for atom in near))


def _usage(form: Form, registers: dict[int, Field], turns: list[list[int]], shown: list[Marks | None]) -> Usage | None:
    accesses = [Access()] * len(form.fields)
    implicit: tuple[set[str], set[str]] = (set(), set())
    for atoms, marks in zip(turns, shown, strict=True):
        if marks is None:
            return None
        near = {registers[atom].kind: atom for atom in atoms}
        masks = {atom: [0, 0] for atom in atoms}
        for side, marked in enumerate(marks):
            for kind, number in marked:
                if kind in near and _NEAR[kind] <= number < _FAR[kind]:
                    masks[near[kind]][side] |= 1 << number - _NEAR[kind]
                elif number < _FAR[kind] and (kind, number, side) != (form.guard, 0, 0):
                    implicit[side].add(kinds.register_name(kind, number))
        for atom, (reads, writes) in masks.items():
            accesses[atom] = Access(reads, writes)
            for other, field in enumerate(form.fields):
                if field and other != atom and field.bits == registers[atom].bits:
                    gap = field.bias - registers[atom].bias
                    below = (1 << gap) - 1 if gap else -1
                    accesses[atom], accesses[other] = (
                        Access(reads & below, writes & below),
                        Access(reads >> gap, writes >> gap),
                    )
    return Usage(tuple(accesses), *(tuple(sorted(names)) for names in implicit))


def _fewest_bits(charted: dict[int, Access]) -> Width:
    def decided_by(mask: int) -> bool:
        cases: dict[int, Access] = {}
        return all(cases.setdefault(word & mask, access) == access for word, access in charted.items())

    first, mask = next(iter(charted)), 0
    for word in charted:
        mask |= word ^ first
    for bit in set_bits(mask):
        if decided_by(mask & ~(1 << bit)):
            mask &= ~(1 << bit)
    bits = Bits.of(set_bits(mask))
    return Width(bits, {bits.read(word): access for word, access in charted.items()})
