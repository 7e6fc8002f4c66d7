"""Finds some words of an opcode that nvdisasm prints, for the search to start from."""

import random
import re

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.encoding.form import FORM_MASK, OPCODE
from tools.sass_solver.probe import RESERVED, Asking, plain
from tools.sass_solver.sweep import background

OPERAND_BITS = set_bits(FORM_MASK & ~OPCODE.mask)

_WALK_ROUNDS = 8
_SCATTER = 600
_CLIMBS = 6
_REGISTER_PLACES = (16, 24, 32, 64)


def _walk(opcode: int) -> Asking[list[int]]:
    """Words that nvdisasm prints: random ones, and where those are seldom accepted, mutations of the few that are."""
    accepted: list[int] = []
    source = random.Random(opcode)
    for _ in range(_WALK_ROUNDS):
        if len(accepted) >= _SCATTER // 2:
            break
        words = []
        for index in range(_SCATTER):
            mutating = bool(accepted) and index % 4 > 0
            word = background(opcode, source, 3 if mutating else index and 1 + index % 3)
            words.append(plain(OPCODE.write(word ^ source.choice(accepted), opcode)) if mutating else word)
        accepted += [word for word, text in zip(words, (yield words), strict=True) if text]
    return accepted


def scatter(opcode: int) -> Asking[list[int]]:
    """Random words of the opcode. Where all of one kind hold reserved values, the best is mended bit by bit."""
    words = yield from _walk(opcode)
    trying = list(words)
    for _ in range(_CLIMBS):
        best: dict[tuple[str, int], tuple[int, int]] = {}
        for word, text in zip(trying, (yield trying), strict=True):
            if text:
                score = (len(RESERVED.findall(text[0])), word)
                kind = (re.split("[. ]", text[0])[0], text[0].count(","))
                best[kind] = min(score, best.get(kind, score))
        words += [word for reserved, word in best.values() if not reserved]
        flawed = [word for reserved, word in best.values() if reserved]
        trying = [word ^ 1 << bit for word in flawed for bit in OPERAND_BITS]
        trying += [word | 0xFF << low for word in flawed for low in _REGISTER_PLACES]  # some take only RZ or URZ
    return words
