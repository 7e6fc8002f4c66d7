"""Finds the opcodes of a chip."""

import random
from collections.abc import Collection, Sequence

from sass_lsp.isa.sass.encoding.form import OPCODE, REUSE
from tools.sass_solver.probe import disassemble, plain

_SWEEP_BACKGROUNDS = 40
_BROAD_ROUNDS = 2
_NARROW_ROUNDS = 6


def operation(opcode: int) -> int:
    """The other bits of an opcode mostly choose which source is a register, an immediate or a constant."""
    return opcode & 0x1FF


def background(opcode: int, source: random.Random, sparseness: int) -> int:
    bits = -1 if sparseness else 0
    for _ in range(sparseness):
        bits &= source.getrandbits(128)
    return plain(OPCODE.write(bits & ~REUSE.mask, opcode))


def printing(chip: str, opcodes: Sequence[int], source: random.Random) -> set[int]:
    """Those of the opcodes that print anything, on one round of backgrounds."""
    tried = [opcode for opcode in opcodes for _ in range(_SWEEP_BACKGROUNDS)]
    words = [
        background(opcode, source, index % _SWEEP_BACKGROUNDS and 1 + index % 2) for index, opcode in enumerate(tried)
    ]
    return {opcode for opcode, text in zip(tried, disassemble(chip, words), strict=True) if text}


def sweep(chip: str, known: Collection[int]) -> list[int]:
    """nvdisasm refuses 49 of 50 random words of some opcodes, so the relatives of those found get more tries."""
    found = set(known)
    source = random.Random(chip)
    for turn in range(_BROAD_ROUNDS + _NARROW_ROUNDS):
        operations = set(map(operation, found))
        unseen = (opcode for opcode in range(1 << OPCODE.width) if opcode not in found)
        found |= printing(
            chip, [each for each in unseen if turn < _BROAD_ROUNDS or operation(each) in operations], source
        )
    return sorted(found)
