"""Solves one form from one seed: builds a model, tests it on random words, and mends it where it fails."""

import re
from typing import NamedTuple

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.encoding.form import FORM_MASK, REUSE, Field, Form
from sass_lsp.isa.sass.syntax import statement as kinds
from tools.sass_solver.aliases import find_aliases, special_values
from tools.sass_solver.fields import find_fields
from tools.sass_solver.groups import GroupFinder
from tools.sass_solver.probe import Probing, Reading, Shape
from tools.sass_solver.subject import Subject, Unsolvable

_ENDS_ADDRESS = re.compile(r"[+A-Z]*\](,|$)")
_ROUNDS = 12
_TRIALS = 96
_MISTAKES_A_ROUND = 4


class Solution(NamedTuple):
    form: Form | None
    example: int  # a word of the form whose operands have no special value
    leads: dict[int, Reading]
    trouble: str


def solve_form(seed: int, shape: Shape, narrowly: bool) -> Probing[Solution]:
    """`narrowly` keeps the zeros in the seed's addresses: nvdisasm prints [RZ] and [0x0] by rules of their own."""
    # Some reuse bits exclude each other. From a seed with one set, the other would look fixed.
    seed &= ~REUSE.mask
    subject = Subject(seed, shape)
    try:
        if narrowly:
            _, fields = yield from find_fields(subject, seed)
            subject = Subject(seed, shape, _zeros_in_addresses(shape, fields, seed))
        form, example = yield from _model(subject, seed)
    except Unsolvable as trouble:
        return Solution(None, seed, subject.leads(), str(trouble))
    return Solution(form, example, subject.leads(), "")


def _zeros_in_addresses(shape: Shape, fields: list[Field | None], word: int) -> int:
    mask = 0
    for atom, field in zip(re.finditer("[A-Z]+", shape.layout), fields, strict=True):
        if field and _ENDS_ADDRESS.match(shape.layout, atom.end()):
            zero = kinds.ZERO if field.zero_number else 0
            mask |= field.bits.mask if field.value(field.bits.read(word)) == zero else 0
    return mask


def _model(subject: Subject, seed: int) -> Probing[tuple[Form, int]]:
    base, fields = yield from find_fields(subject, seed)
    numeric = 0
    for field in filter(None, fields):
        numeric |= field.bits.mask
    finder = GroupFinder(subject, base, numeric)
    yield from finder.start()
    aliases = None
    for _ in range(_ROUNDS):
        groups = yield from finder.groups()
        form = Form(*subject.shape, base.word & FORM_MASK, finder.free, tuple(fields), tuple(groups), aliases)
        words = [seed, *(_trial(subject, form, finder, base.word, index) for index in range(_TRIALS))]
        readings = yield words
        mistakes = [pair for pair in zip(words, readings, strict=True) if not _agrees(form, *pair)]
        for word, reading in zip(words, readings, strict=True):
            if own := subject.own(word, reading):
                finder.saw(own.tokens)
        # Where only the order was wrong, having seen it is the cure.
        misplaced = [word for word, reading in mistakes if _same_tokens(form, word, reading)]
        mended = bool(misplaced)
        mistakes = [(word, reading) for word, reading in mistakes if word not in misplaced]
        mistakes.sort(key=lambda pair: pair[1] is not None and pair[1].shape != subject.shape)
        mistakes = mistakes[:_MISTAKES_A_ROUND]
        blames = yield from _blame(form, finder, base.word, [word for word, _ in mistakes])
        for (word, reading), culprits in zip(mistakes, blames, strict=True):
            if not culprits & numeric:
                mended |= bool(culprits) and finder.join(culprits)
            elif aliases is None and _is_alias(form, word, reading):
                aliases = yield from find_aliases(subject, form, base.word)
                mended = True
            elif reading:
                subject.note_lead(word, reading)
        if not mended:
            break
    return form, base.word


def _trial(subject: Subject, form: Form, finder: GroupFinder, base: int, index: int) -> int:
    """A random word that the model holds legal, but for one group in every fourth."""
    random = subject.random
    word = base ^ random.getrandbits(128) & form.free
    for group in form.groups:
        word = group.bits.write(word, random.choice(list(group.values)))
    for field in filter(None, form.fields):
        specials = special_values(field)
        raw = random.getrandbits(field.bits.width)
        if specials and index % 3 == 0 and random.random() < 0.4:
            raw = random.choice(specials[: random.choice((2, len(specials)))])
        if raw not in field.reserved:
            word = field.bits.write(word, raw)
    if index % 4 == 1 and finder.masks:
        word ^= random.getrandbits(128) & random.choice(finder.masks)
    return word


def _agrees(form: Form, word: int, reading: Reading | None) -> bool:
    """A word that the form does not claim may be anything but a word of the form's shape."""
    text = form.text(word, reading.address if reading else 0)
    if text is None:
        return reading is None or reading.shape != (form.mnemonic, form.layout)
    return reading is not None and reading.text == text


def _same_tokens(form: Form, word: int, reading: Reading | None) -> bool:
    tokens = form.tokens(word)
    if reading is None or tokens is None or sorted(tokens) != sorted(reading.tokens):
        return False
    return form.spell(reading.tokens, form.spell_atoms(word, reading.address)) == reading.text


def _is_alias(form: Form, word: int, reading: Reading | None) -> bool:
    if reading is None or reading.shape != (form.mnemonic, form.layout):
        return False
    tokens = form.tokens(word)
    return tokens is not None and reading.tokens[:1] != () and sorted(reading.tokens[1:]) == sorted(tokens)


def _blame(form: Form, finder: GroupFinder, base: int, words: list[int]) -> Probing[list[int]]:
    """For each mispredicted word, the parts that bring the model back in line when reset to the base."""
    parts = [*finder.masks, *(field.bits.mask for field in form.fields if field)]
    parts += [1 << bit for bit in set_bits(form.free)]
    trials = [(index, part) for index, word in enumerate(words) for part in parts if (word ^ base) & part]
    reset = [words[index] & ~part | base & part for index, part in trials]
    blames = [0] * len(words)
    if trials:
        for (index, part), word, reading in zip(trials, reset, (yield reset), strict=True):
            if _agrees(form, word, reading):
                blames[index] |= part
    return blames
