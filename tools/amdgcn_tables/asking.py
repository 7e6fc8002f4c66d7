"""Probes are generators that yield lines and get llvm-mc's answers, so that thousands share one run of it."""

from collections.abc import Callable, Generator, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

from sass_lsp.base.bits import Bits
from sass_lsp.isa.amdgcn.encoding.form import Number
from tools.amdgcn_tables.samples import Sample, Text, answers_to
from tools.llvm import Assembled

T = TypeVar("T")
Asking = Generator[list[Text], list[Assembled], T]

_NARROW_NUMBER, _WIDEST_NUMBER = 4, 32
_UNBOUNDED = 1 << 63


def together(probes: Sequence[Asking[T]]) -> Asking[list[T]]:
    results: dict[int, T] = {}
    answers: dict[int, list[Assembled] | None] = dict.fromkeys(range(len(probes)))
    while True:
        questions = {}
        for index, answer in answers.items():
            try:
                questions[index] = next(probes[index]) if answer is None else probes[index].send(answer)
            except StopIteration as end:
                results[index] = end.value
        if not questions:
            return [results[index] for index in range(len(probes))]
        replies = iter((yield [text for texts in questions.values() for text in texts]))
        answers = {index: [next(replies) for _ in texts] for index, texts in questions.items()}


def ask_all(chip: str, sample: Sample, probes: Sequence[Asking[T]]) -> list[T]:
    """All of them with the features of one sample."""
    asking = together(probes)
    try:
        texts = next(asking)
        while True:
            texts = asking.send(answers_to(chip, [(sample, text) for text in texts]))
    except StopIteration as end:
        results: list[T] = end.value
        return results


def varying(reference: int, words: Sequence[int]) -> int:
    return reduce(or_, (word ^ reference for word in words), 0)


def learn_number(words_for: Callable[[list[int]], Asking[list[int | None]]]) -> Asking[tuple[Number, list[int]] | None]:
    """With the words that it has seen. `base` is still a whole word."""
    zero, one = yield from words_for([0, 1])
    if one is None:
        return None if zero is None else (Number(zero, Bits(()), 0, 0), [zero])
    powers = [1 << exponent for exponent in range(1, _WIDEST_NUMBER + 1)]
    words = {0: zero, 1: one}
    for some in (powers[:_NARROW_NUMBER], powers[_NARROW_NUMBER:]):
        values = [2, -1, *(value for power in some for value in (power + 1, 2 * power - 1, -power))]
        words |= zip(values, (yield from words_for(values)), strict=True)
        if words[some[-1] + 1] is None and words[-some[-1]] is None:
            break
    seen = {value: word for value, word in words.items() if word is not None}
    flips = [seen[3] ^ seen[2] if 3 in seen else one ^ seen.get(0, one)]
    flips += (seen[power + 1] ^ one for power in powers if power + 1 in seen)
    positions = [flip.bit_length() - 1 for flip in flips if flip]
    if -1 in seen and (sign := (seen[-1] ^ one) & ~Bits.of(positions).mask):
        positions.append((sign & -sign).bit_length() - 1)
    bits, low, high = Bits.of(positions), min(seen), max(seen)
    low, high = -_UNBOUNDED if low == -powers[-1] else low, _UNBOUNDED if high > powers[-1] else high
    return Number(one & ~bits.mask, bits, low, high), list(seen.values())
