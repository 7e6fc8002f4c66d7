"""The shape under study, and a record of what probing it turned up."""

import random
import re

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.encoding.form import FORM_MASK, OPCODE, WORD_BYTES
from tools.sass_solver.probe import Probing, Reading, Shape

_LEADS_PER_SHAPE = 6


class Unsolvable(Exception):
    """The words of this shape do not fit the table's model."""


class Subject:
    def __init__(self, seed: int, shape: Shape, pinned: int = 0) -> None:
        self.shape = shape
        self.bits = set_bits(FORM_MASK & ~OPCODE.mask & ~pinned)  # the ones to probe
        self.kinds: list[str] = re.findall("[A-Z]+", shape.layout)
        self.random = random.Random(seed)  # so that a form does not depend on what is solved beside it
        self.relative: set[int] = set()
        self._leads: dict[Shape, dict[int, Reading]] = {}

    def read(self, words: list[int]) -> Probing[list[Reading | None]]:
        """Readings of this shape, with branch targets as offsets. Any other shape becomes a lead, and None."""
        readings = yield words
        return [self.own(word, reading) for word, reading in zip(words, readings, strict=True)]

    def own(self, word: int, reading: Reading | None) -> Reading | None:
        if reading is None:
            return None
        if reading.shape != self.shape:
            self.note_lead(word, reading)
            return None
        if not self.relative:
            return reading
        origin = reading.address + WORD_BYTES
        values = (
            value - origin if index in self.relative and isinstance(value, int) else value
            for index, value in enumerate(reading.values)
        )
        return reading._replace(values=tuple(values))

    def note_lead(self, word: int, reading: Reading) -> None:
        """Keeps a word that this form will not decode, for the search to follow."""
        leads = self._leads.setdefault(reading.shape, {})
        if len(leads) < _LEADS_PER_SHAPE:
            leads[word] = reading

    def leads(self) -> dict[int, Reading]:
        return {word: reading for leads in self._leads.values() for word, reading in leads.items()}
