"""Spares the search: an opcode that prints on a chip just as on its parent keeps the parent's forms."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.form import OPCODE, Form
from tools.sass_solver.probe import Disassembler, Printed, is_legal, plain
from tools.sass_solver.scatter import OPERAND_BITS
from tools.sass_solver.search import Examples, shake
from tools.sass_solver.sweep import background

_BACKGROUNDS = 150
_EXHAUSTED_BITS = 9
_SMALL_FIELD = 5
_NUMBER = re.compile(r"(-?0x[0-9a-f]+)")


def inherited(forms: Examples, parent: Disassembler, child: Disassembler) -> Examples:
    by_opcode: dict[int, list[Form]] = defaultdict(list)
    for form in forms:
        by_opcode[OPCODE.read(form.word)].append(form)
    for trials in (_glance, _scrutiny):
        words = [word for each in by_opcode.values() for form in each for word in trials(form, plain(forms[form]))]
        words += [word for opcode in by_opcode for word in _backgrounds(opcode)]
        for word, before, after in zip(words, parent.texts(words), child.texts(words), strict=True):
            if not alike(before, after):
                by_opcode.pop(OPCODE.read(word), None)
    return {form: example for form, example in forms.items() if OPCODE.read(form.word) in by_opcode}


def _backgrounds(opcode: int) -> list[int]:
    source = random.Random(opcode)
    return [background(opcode, source, index and 1 + index % 3) for index in range(_BACKGROUNDS)]


def _glance(form: Form, example: int) -> Iterator[int]:
    return (example ^ 1 << bit & ~form.free for bit in OPERAND_BITS[::2])


def _scrutiny(form: Form, example: int) -> Iterator[int]:
    """Every bit, every value of every group, and every fixed bit beside other modifiers."""
    source = random.Random(example)
    yield from (example ^ 1 << bit for bit in OPERAND_BITS)
    for group in form.groups:
        yield from (group.bits.write(example, raw) for raw in (*group.values, *_some_values(group.bits, source)))
    for field in form.fields:
        if field:
            raws = range(1 << field.bits.width) if field.bits.width <= _SMALL_FIELD else (0, -1)
            yield from (field.bits.write(example, raw) for raw in raws)
    for bit in set_bits(form.fixed_mask & ~OPCODE.mask) * 2:
        word = example ^ 1 << bit
        for group in form.groups:
            word = group.bits.write(word, source.choice(list(group.values)))
        yield word
    yield from shake([form], ())


def _some_values(bits: Bits, source: random.Random) -> list[int]:
    return source.sample(range(1 << bits.width), 1 << min(bits.width, _EXHAUSTED_BITS))


def alike(one: Printed | None, other: Printed | None) -> bool:
    """Whether two answers are the same, but for branch targets, which move with the word's address."""
    if one is None or other is None or not (is_legal(one) and is_legal(other)):
        return is_legal(one) == is_legal(other)
    if one[0] == other[0]:
        return True
    first, second = _NUMBER.split(one[0]), _NUMBER.split(other[0])
    return first[::2] == second[::2] and all(
        int(a, 16) - int(b, 16) in (0, one[1] - other[1]) for a, b in zip(first[1::2], second[1::2], strict=True)
    )
