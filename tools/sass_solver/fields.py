"""Finds the bits of each register and number, by flipping one bit at a time."""

from dataclasses import replace
from typing import NamedTuple

from sass_lsp.base.bits import Bits
from sass_lsp.isa.sass.control.code import WAIT
from sass_lsp.isa.sass.encoding.floats import FORMATS
from sass_lsp.isa.sass.encoding.form import Field
from sass_lsp.isa.sass.syntax import statement as kinds
from tools.sass_solver.probe import Probing, Reading
from tools.sass_solver.subject import Subject, Unsolvable

_BACKGROUNDS = 3
_CANDIDATES = 12
_SMALL_FIELD = 5


class Sample(NamedTuple):
    word: int
    reading: Reading


def find_fields(subject: Subject, seed: int) -> Probing[tuple[Sample, list[Field | None]]]:
    """The fields, and a word of the shape in which none of them has a special value."""
    # Two words that print alike and are new to the cache, so that they stand at different addresses.
    printed, first, second = yield [seed, *(WAIT.write(seed, mask) for mask in (1, 2))]
    if first and second:
        subject.relative = {index for index, value in enumerate(first.values) if value != second.values[index]}
    reading = subject.own(seed, printed)
    if reading is None:
        raise Unsolvable("it prints so only with .reuse")
    samples = [Sample(seed, reading)]
    weights: list[dict[int, int]] = [{} for _ in subject.kinds]
    undecided, movable = subject.bits, 0
    # One background is not enough: a flip can land on the value at which an operand is hidden, or on an alias.
    for _ in range(_BACKGROUNDS):
        word, reading = samples[-1]
        flips = dict(zip(undecided, (yield from subject.read([word ^ 1 << bit for bit in undecided])), strict=True))
        moved = {bit: _changed_atoms(reading, flip) for bit, flip in flips.items() if flip}
        decided = set()
        for bit, flip in flips.items():
            if flip is None:
                continue
            if not moved[bit]:
                if flip.tokens != reading.tokens or len(samples) > 1:
                    decided.add(bit)
            elif flip.tokens == reading.tokens:
                movable |= 1 << bit
                if _weigh(subject, samples[-1], bit, flip, moved[bit], weights):
                    decided.add(bit)
            elif _in_a_run(bit, moved):
                movable |= 1 << bit
        undecided = [bit for bit in undecided if bit not in decided]
        samples.append((yield from _ordinary_sample(subject, samples, movable)))
    fields = [_fit(subject, index, weights[index], samples) for index in range(len(subject.kinds))]
    base = yield from _with_top_bits(subject, samples[-1], fields)
    return base, (yield from _find_reserved(subject, base, fields))


def _with_top_bits(subject: Subject, sample: Sample, fields: list[Field | None]) -> Probing[Sample]:
    """Only with its top bit set does a number show that a modifier makes it signed."""
    word = sample.word
    for field in fields:
        if field and field.kind == kinds.INTEGER and field.bits.width > _SMALL_FIELD:
            word |= field.bits.place(1 << field.bits.width - 1)
    (reading,) = yield from subject.read([word])
    return Sample(word, reading) if reading else sample


def _changed_atoms(before: Reading, after: Reading) -> list[int]:
    return [index for index, value in enumerate(before.values) if value != after.values[index]]


def _in_a_run(bit: int, moved: dict[int, list[int]]) -> bool:
    """Tells a number that is leaving an alias from a modifier that reinterprets the number."""
    return any(all(moved.get(start + step) == moved[bit] for step in range(4)) for start in range(bit - 3, bit + 1))


def _is_zero_register(kind: str, value: int | str) -> bool:
    return kind in kinds.ZERO_NAMES and value == kinds.ZERO


def _weigh(
    subject: Subject, sample: Sample, bit: int, flip: Reading, atoms: list[int], weights: list[dict[int, int]]
) -> bool:
    """Records what setting `bit` adds to each atom. False if a zero register hid that."""
    for atom in atoms:
        before, after = sample.reading.values[atom], flip.values[atom]
        if any(_is_zero_register(subject.kinds[atom], value) for value in (before, after)):
            return False
        step = after - before if isinstance(before, int) and isinstance(after, int) else 0
        weights[atom][bit] = -step if sample.word >> bit & 1 else step
    return True


def _ordinary_sample(subject: Subject, samples: list[Sample], movable: int) -> Probing[Sample]:
    word = samples[-1].word
    words = [word & ~movable | subject.random.getrandbits(128) & movable for _ in range(_CANDIDATES)]
    readings = yield from subject.read(words)

    def oddness(sample: Sample) -> tuple[int, int]:
        values = list(enumerate(sample.reading.values))
        special = sum(_is_zero_register(subject.kinds[index], value) or "N" in str(value) for index, value in values)
        return special, sum(value == earlier.reading.values[index] for earlier in samples for index, value in values)

    candidates = [Sample(word, reading) for word, reading in zip(words, readings, strict=True) if reading]
    return min([*candidates, samples[-1]], key=oddness)


def _fit(subject: Subject, atom: int, weights: dict[int, int], samples: list[Sample]) -> Field | None:
    kind = subject.kinds[atom]
    if kind == kinds.SYMBOL:
        return None
    if kind == kinds.FLOAT:
        bits = Bits.of(sorted(weights))
        for name, candidate in FORMATS.items():
            if candidate.width == bits.width and all(
                candidate.spell(bits.read(word)).strip() == reading.values[atom] for word, reading in samples
            ):
                return Field(kind, bits, float_format=name)
        raise Unsolvable(f"no float format fits bits {bits}")
    positions = sorted(weights, key=lambda bit: abs(weights[bit]))
    scale = weights[positions[0]] if positions else 1
    expected = [scale << index for index in range(len(positions))]
    found = [weights[bit] for bit in positions]
    signed = len(found) > 1 and found == [*expected[:-1], -expected[-1]]
    if found != expected and not signed:
        raise Unsolvable(f"atom {atom} is not linear in bits {Bits.of(positions)}")
    field = Field(kind, Bits.of(positions), scale, signed=signed, relative=atom in subject.relative)
    word, reading = samples[-1]
    value = reading.values[atom]
    assert isinstance(value, int)
    if _is_zero_register(kind, value):
        value = field.zero_number or 0
    return replace(field, bias=value - sum(weight for bit, weight in weights.items() if word >> bit & 1))


def _find_reserved(subject: Subject, base: Sample, fields: list[Field | None]) -> Probing[list[Field | None]]:
    """Tries every value of the small fields, and the zero register in the others."""
    trials = []
    for index, field in enumerate(fields):
        if field and field.bits.width <= _SMALL_FIELD:
            trials += [(index, field, raw) for raw in range(1 << field.bits.width)]
        elif field and field.zero_number:
            trials.append((index, field, field.raw(kinds.ZERO)))
    words = [field.bits.write(base.word, raw) for _, field, raw in trials]
    readings = yield words
    reserved: list[list[int]] = [[] for _ in fields]
    for (index, field, raw), word, reading in zip(trials, words, readings, strict=True):
        own = subject.own(word, reading)
        if reading is None or (own and own.values[index] != field.value(raw)):
            reserved[index].append(raw)
    return [field and replace(field, reserved=tuple(raws)) for field, raws in zip(fields, reserved, strict=True)]
