"""Asks nvdisasm about words, for many questioners at once.

nvdisasm takes a third of a second to start and then reads 50,000 words a second. So each step of the solver is a
generator that yields the words it wants read and is sent the readings, and `run_together` serves them all
from one batch a round.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.encoding.form import ALWAYS, FORM_MASK, GUARD, OPCODE, SCHEDULE, WORD_BYTES, Tokens
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.parser import parse_line
from sass_lsp.isa.sass.syntax.statement import Operand
from tools import cubin, vendor
from tools.sass_solver.memory import Memory

# No guard, no barriers, stall 1 without yield: the one schedule under which `.reuse` shows.
PLAIN = GUARD.place(ALWAYS) | SCHEDULE.place(0x7F1)

_BATCH = 100_000
_LINE = re.compile(r"/\*([0-9a-f]+)\*/ +([^;\n]*?) *;")
_BAD_ADDRESS = re.compile(r"address 0x([0-9a-f]+)")
# Before sm_80, nvdisasm gives up on some words of ALD and AST, and names a wrong address. They count as refused.
_GIVES_UP = "More than one pattern matched"
_ambiguous: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by chip: masks, and the bits under them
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


Answer = TypeVar("Answer")
T = TypeVar("T")
Printed = tuple[str, int]  # a word's text, and the address at which it stood
Job = Generator[list[int], list[Answer], T]
Asking = Job[Printed | None, T]
Probing = Job[Reading | None, T]


def plain(word: int) -> int:
    return word & FORM_MASK | PLAIN


class Disassembler:
    def __init__(self, chip: str) -> None:
        self.chip = chip
        self.texts = Memory("words", chip, partial(disassemble, chip))


def disassemble(chip: str, words: Sequence[int]) -> list[Printed | None]:
    """None where nvdisasm refuses the word or prints nothing."""
    texts: dict[int, Printed] = {}
    batches = [list(range(start, min(start + _BATCH, len(words)))) for start in range(0, len(words), _BATCH)]
    while batches:
        indices = batches.pop()
        for mask, pattern in _ambiguous[chip]:
            indices = [index for index in indices if words[index] & mask != pattern]
        if not indices:
            continue
        output = _run(chip, [words[index] for index in indices])
        if output.status == 0:
            for digits, text in _LINE.findall(output.stdout):
                address = int(digits, 16)
                texts[indices[address // WORD_BYTES]] = (" ".join(text.split()), address)
        elif _GIVES_UP in output.stderr:
            _ambiguous[chip].append(_ambiguous_pattern(chip, [words[index] for index in indices]))
            batches.append(indices)
        elif bad := {int(digits, 16) // WORD_BYTES for digits in _BAD_ADDRESS.findall(output.stderr)}:
            # One bad word and there is no listing, but every bad address is named.
            batches.append([index for position, index in enumerate(indices) if position not in bad])
        else:
            raise RuntimeError(output.stderr.strip())
    return [texts.get(index) for index in range(len(words))]


def _run(chip: str, words: Iterable[int]) -> vendor.Output:
    return vendor.nvdisasm_afresh(chip, ["--binary", "SM" + chip.removeprefix("sm_"), "--print-raw"], cubin.pack(words))


def _ambiguous_pattern(chip: str, words: list[int]) -> tuple[int, int]:
    """Finds one such word by halving, and then the bits that make it so. Each question takes a run of its own."""
    while len(words) > 1:
        half = words[: len(words) // 2]
        words = half if _GIVES_UP in _run(chip, half).stderr else words[len(half) :]
    flips = (1 << bit for bit in set_bits(FORM_MASK & ~OPCODE.mask))
    mask = OPCODE.mask | sum(flip for flip in flips if _GIVES_UP not in _run(chip, [words[0] ^ flip]).stderr)
    return mask, words[0] & mask


def side_by_side(jobs: Iterable[Job[Answer, T]]) -> Job[Answer, list[T]]:
    """One job that asks the questions of all these together, and returns their results in order."""
    results: dict[int, T] = {}
    running = dict(enumerate(jobs))
    answers: dict[int, list[Answer]] = {}
    while True:
        questions = {}
        for index, job in running.items():
            try:
                questions[index] = job.send(answers[index]) if index in answers else next(job)
            except StopIteration as stop:
                results[index] = stop.value
        if not questions:
            return [results[index] for index in sorted(results)]
        running = {index: running[index] for index in questions}
        replies = iter((yield [word for words in questions.values() for word in words]))
        answers = {index: list(islice(replies, len(words))) for index, words in questions.items()}


def run_together(jobs: Iterable[Job[Answer, T]], ask: Callable[[list[int]], list[Answer]]) -> list[T]:
    job = side_by_side(jobs)
    try:
        words = next(job)
        while True:
            words = job.send(ask(words))
    except StopIteration as stop:
        return list(stop.value)


def parsing(job: Probing[T]) -> Asking[T]:
    """Serves readings to a job that wants more than texts."""
    try:
        words = next(job)
        while True:
            words = job.send([text and reading_of(*text) for text in (yield words)])
    except StopIteration as stop:
        result: T = stop.value
        return result


def is_legal(printed: Printed | None) -> bool:
    return printed is not None and not RESERVED.search(printed[0])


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
