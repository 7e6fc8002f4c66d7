"""Learns which registers each form reads and writes from nvdisasm's life-range chart."""

import random
from collections.abc import Generator, Iterable, Sequence
from itertools import product

from sass_lsp.core.bits import Bits, set_bits
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.encoder import ABSOLUTE_JUMPS
from sass_lsp.sass.form import GUARD, OPCODE, REUSE, WORD_BYTES, Access, Field, Form, Slots, Usage, Width
from tools import chart, cubin, vendor
from tools.chart import Marks
from tools.sass_solver.probe import plain

# One operand of each register file stands at its near place, and all the others are parked far from it.
# The gap holds the widest operand, an accumulator of 128 registers. The guard is number 0.
_NEAR = {"R": 4, "UR": 8, "P": 2, "UP": 2}
_FAR = {"R": 136, "UR": 40, "P": 5, "UP": 5}
_SMALL_IMMEDIATE = 4  # texture masks decide how many registers are written
_BACKGROUNDS = 3
_BATCH = 2_500  # the time for a chart grows faster than its length

# The chart has columns only for the registers that something writes, and refuses a kernel that does not end.
EPILOGUE = (
    "MOV R254, RZ",
    "UMOV UR62, URZ",
    "PLOP3.LUT P6, PT, PT, PT, PT, 0x0, 0x0",
    "UPLOP3.LUT UP6, UPT, UPT, UPT, UPT, 0x0, 0x0",
    "EXIT",
)

_Charting = Generator[list[int], list[Marks | None], Slots | None]
_Unit = tuple[Bits, list[int]]


class Charter:
    def __init__(self, chip: str, epilogue: Sequence[int]) -> None:
        self._chip = chip
        self._epilogue = epilogue
        # Otherwise every batch would fail, and be taken for one with a jump in it.
        alone = vendor.nvdisasm(chart.OPTIONS, cubin.with_one_kernel(chip, epilogue))
        if alone.status:
            raise RuntimeError(f"nvdisasm does not chart an empty kernel: {alone.stderr}")

    def marks(self, words: list[int]) -> list[Marks | None]:
        found: dict[int, Marks] = {}
        distinct = sorted(set(words), key=lambda word: (OPCODE.read(word), word))
        for start in range(0, len(distinct), _BATCH):
            found |= self._chart(distinct[start : start + _BATCH])
        return [found.get(word) for word in words]

    def _chart(self, words: list[int]) -> dict[int, Marks]:
        output = vendor.nvdisasm(chart.OPTIONS, cubin.with_one_kernel(self._chip, [*words, *self._epilogue]))
        rows = {address // WORD_BYTES: marks for _, address, marks in chart.parse(output.stdout)}
        if len(words) in rows and rows[len(words)].writes:
            return {word: rows[index] for index, word in enumerate(words) if index in rows}
        # Some jump has stopped the flow analysis. Halve the opcodes until it stands alone.
        opcodes = sorted({OPCODE.read(word) for word in words})
        if len(opcodes) == 1:
            return {}
        middle = next(index for index, word in enumerate(words) if OPCODE.read(word) == opcodes[len(opcodes) // 2])
        return self._chart(words[:middle]) | self._chart(words[middle:])


def find_slots(form: Form, example: int) -> _Charting:
    movable = [(index, field) for index, field in enumerate(form.fields) if field and _is_movable(field)]
    # Of atoms that share their bits, only the one that names the lowest register is moved.
    lowest = {field.bits: index for index, field in sorted(movable, key=lambda pair: (-pair[1].bias, -pair[0]))}
    registers = {index: field for index, field in movable if lowest[field.bits] == index}
    base = GUARD.write(plain(example), 0) if form.guard else plain(example)
    for field in filter(None, form.fields):
        if field.relative:
            base = field.bits.write(base, field.raw(0))
    units: list[_Unit] = [(group.bits, list(group.values)) for group in form.groups if group.bits.mask & ~REUSE.mask]
    for field in filter(None, form.fields):
        if field.kind == kinds.INTEGER and field.bits.width <= _SMALL_IMMEDIATE:
            units.append((field.bits, [raw for raw in range(1 << field.bits.width) if raw not in field.reserved]))

    def usages(words: list[int]) -> Generator[list[int], list[Marks | None], list[Usage | None]]:
        turns = _turns(registers)
        marks = yield [_placed(word, registers, turn) for word in words for turn in turns]
        charts = (marks[start : start + len(turns)] for start in range(0, len(marks), len(turns)))
        return [_usage(form, registers, turns, shown) for shown in charts]

    source = random.Random(example)
    backgrounds = [base]
    backgrounds += (_with(base, ((bits, source.choice(raws)) for bits, raws in units)) for _ in range(_BACKGROUNDS - 1))
    trials = [(index, word, raw) for index, (_, raws) in enumerate(units) for word in backgrounds for raw in raws]
    ordinary, *results = yield from usages([base, *(units[index][0].write(word, raw) for index, word, raw in trials)])
    # For a call the chart shows the calling convention, and it cannot follow a jump through memory.
    if ordinary is None or form.mnemonic == "CALL":
        return _jump_slots(form)
    deciding: list[set[int]] = [set() for _ in form.fields]  # for each atom, the units that change its access
    first_seen: dict[tuple[int, int], Usage] = {}
    for (index, word, _), usage in zip(trials, results, strict=True):
        if usage:
            for atom, access in enumerate(first_seen.setdefault((index, word), usage).accesses):
                if access != usage.accesses[atom]:
                    deciding[atom].add(index)
    combinations = [_combinations(base, [units[index] for index in sorted(indices)]) for indices in deciding]
    words = list(dict.fromkeys(word for each in combinations for word in each))
    charted = dict(zip(words, (yield from usages(words)), strict=True))
    widths = (
        _fewest_bits({word: usage.accesses[atom] for word in each if (usage := charted[word])})
        for atom, each in enumerate(combinations)
    )
    return Slots(tuple(widths), ordinary.implicit_reads, ordinary.implicit_writes)


def _jump_slots(form: Form) -> Slots | None:
    """A jump writes nothing. It reads its predicates, and a register that it names is half of a 64-bit address."""
    if form.mnemonic not in ABSOLUTE_JUMPS:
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
