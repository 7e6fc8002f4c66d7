"""Asks nvdisasm about words, for many questioners at once.

nvdisasm takes half a second to start and then reads 40,000 words a second. So each step of the solver is a
generator that yields the words it wants read and is sent the readings, and `run_together` serves them all
from one batch a round.
"""

import re
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from sass_lsp.sass import statement as kinds
from sass_lsp.sass.form import ALWAYS, FORM_MASK, GUARD, SCHEDULE, WORD_BYTES, Tokens
from sass_lsp.sass.statement import Operand
from sass_lsp.sass.syntax import parse_line
from tools import cubin, vendor

# No guard, no barriers, stall 1 without yield: the one schedule under which `.reuse` shows.
PLAIN = GUARD.place(ALWAYS) | SCHEDULE.place(0x7F1)

_BATCH = 100_000
_LINE = re.compile(r"/\*([0-9a-f]+)\*/ +([^;\n]*?) *;")
_BAD_ADDRESS = re.compile(r"address 0x([0-9a-f]+)")
RESERVED = re.compile(r"INVALID|\?\?\?")


class Shape(NamedTuple):
    mnemonic: str
    layout: str


class Reading(NamedTuple):
    """What nvdisasm printed for a word that it fully decodes."""

    shape: Shape
    values: tuple[int | str, ...]  # one an atom; a float as its text, a symbol as ""
    tokens: Tokens
    guard: str
    text: str
    address: int


T = TypeVar("T")
Answer = TypeVar("Answer")
Probing = Generator[list[int], list[Reading | None], T]


def plain(word: int) -> int:
    return word & FORM_MASK | PLAIN


def nvdisasm_chip(chip: str) -> str:
    return "SM" + chip.removeprefix("sm_")


class Disassembler:
    def __init__(self, chip: str) -> None:
        self.chip = chip

    def texts(self, words: Sequence[int]) -> list[tuple[str, int] | None]:
        """Each word's text and the address at which it stood; None where nvdisasm refuses it or prints nothing."""
        texts: list[tuple[str, int] | None] = [None] * len(words)
        for start in range(0, len(words), _BATCH):
            indices = list(range(start, min(start + _BATCH, len(words))))
            while indices:
                options = ["--binary", nvdisasm_chip(self.chip), "--print-raw"]
                output = vendor.nvdisasm(options, cubin.pack(words[index] for index in indices))
                if output.status == 0:
                    for digits, text in _LINE.findall(output.stdout):
                        address = int(digits, 16)
                        texts[indices[address // WORD_BYTES]] = (" ".join(text.split()), address)
                    break
                # One bad word and there is no listing, but every bad address is named.
                bad = {int(digits, 16) // WORD_BYTES for digits in _BAD_ADDRESS.findall(output.stderr)}
                if not bad:
                    raise RuntimeError(output.stderr.strip())
                indices = [index for position, index in enumerate(indices) if position not in bad]
        return texts

    def read(self, words: Sequence[int]) -> list[Reading | None]:
        return [text and reading_of(*text) for text in self.texts(words)]


def run_together(
    jobs: Iterable[Generator[list[int], list[Answer], T]], ask: Callable[[list[int]], list[Answer]]
) -> list[T]:
    """Drives the jobs side by side, with one call of `ask` a round, and returns their results in order."""
    results: dict[int, T] = {}
    running = dict(enumerate(jobs))
    answers: dict[int, list[Answer]] = {}
    while running:
        questions = {}
        for index, job in running.items():
            try:
                questions[index] = job.send(answers[index]) if index in answers else next(job)
            except StopIteration as stop:
                results[index] = stop.value
        running = {index: running[index] for index in questions}
        replies = iter(ask([word for words in questions.values() for word in words]))
        answers = {index: [next(replies) for _ in words] for index, words in questions.items()}
    return [results[index] for index in sorted(results)]


def reading_of(text: str, address: int) -> Reading | None:
    if RESERVED.search(text):
        return None
    parts = _parts(text)
    return Reading(*parts, text, address)


@lru_cache(maxsize=300_000)
def _parts(text: str) -> tuple[Shape, tuple[int | str, ...], Tokens, str]:
    statement = parse_line(text).statement
    if statement is None:
        raise ValueError(f"the grammar cannot parse what nvdisasm printed: {text}")
    layout = ""
    values: list[int | str] = []
    tokens = [modifier.text for modifier in statement.modifiers]
    for index, separator in enumerate(statement.separators()):
        operand_layout, operand_values, operand_tokens = _operand_parts(index, statement.operands[index])
        layout += separator + operand_layout
        values += operand_values
        tokens += operand_tokens
    guard = statement.guard.pattern if statement.guard else ""
    return Shape(statement.mnemonic.text, layout), tuple(values), tuple(tokens), guard


@lru_cache(maxsize=300_000)
def _operand_parts(index: int, operand: Operand) -> tuple[str, list[int | str], list[str]]:
    tokens = [kinds.operand_token(index, mark.place, mark.text) for mark in operand.marks]
    # nvdisasm prints every integer in hex, so a decimal is a float.
    if operand.pattern == kinds.INTEGER and "0x" not in operand.text:
        return kinds.FLOAT, [operand.atoms[0].text], tokens
    layout = operand.pattern.replace("][", "] [") if "] [" in operand.text else operand.pattern
    return layout, [atom.value if isinstance(atom.value, int) else "" for atom in operand.atoms], tokens
