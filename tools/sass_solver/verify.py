"""Compares a chip's table with nvdisasm on random words that the solver has not seen."""

import argparse
import random
from collections import Counter

from sass_lsp.sass.chips import Chip
from sass_lsp.sass.form import OPCODE
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.table import TABLE_NAMES
from tools.sass_solver.probe import RESERVED, Disassembler
from tools.sass_solver.search import background

_WORDS_AN_OPCODE = 150
_DEFAULT_RUNS = (3, 8, 24)  # the widths of PT, RZ and an offset


def _word(opcode: int, source: random.Random) -> int:
    """With runs of ones and zeros, since operands are hidden at such values."""
    word = background(opcode, source, source.randint(1, 3))
    for _ in range(source.randrange(4)):
        width = source.choice(_DEFAULT_RUNS)
        run = (1 << width) - 1 << (source.choice((81, 84, 87)) if width == 3 else source.randrange(16, 65, 8))
        word = word & ~run if width == _DEFAULT_RUNS[-1] else word | run
    return OPCODE.write(word, opcode)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sass_solver.verify", description=__doc__)
    parser.add_argument("chip", choices=TABLE_NAMES)
    parser.add_argument("--seed", default="verify")
    options = parser.parse_args()
    chip, source = Chip.named(options.chip), random.Random(options.seed)
    table = chip.table
    assert table
    opcodes = sorted({OPCODE.read(form.word) for name in table.mnemonics for form in table.forms(name)})
    words = [_word(opcode, source) for opcode in opcodes for _ in range(_WORDS_AN_OPCODE)]
    counts: Counter[str] = Counter()
    for word, printed in zip(words, Disassembler(options.chip).texts(words), strict=True):
        decoded = table.decode(word)
        if printed is None or RESERVED.search(printed[0]):
            counts["illegal words, " + ("wrongly decoded" if decoded else "refused")] += 1
            continue
        in_place = table.decode(word, printed[1])
        again = Kernel([decoded.text], 0, chip).encode(0) if decoded else None
        reprinted = None if again is None else table.decode(again)
        right = in_place and in_place.text == printed[0] and decoded and reprinted and reprinted.text == decoded.text
        counts["legal words, " + ("printed exactly and encoded back" if right else "missed")] += 1
    for outcome, count in sorted(counts.items()):
        print(f"{count:>7,} {outcome}")


if __name__ == "__main__":
    main()
