"""Writes one word of each shape in our own kernels, for the tests: python -m tools.sass_corpus FOLDER CHIP..."""

import argparse
from pathlib import Path

from tools import compiled_words
from tools.audit.shapes import shape_of
from tools.sass_corpus import nvcc_cubins, triton_cubins
from tools.sass_solver.probe import disassemble


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sass_corpus", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("chips", nargs="+")
    options = parser.parse_args()
    for chip in options.chips:
        words = compiled_words.of_cubins([*nvcc_cubins(chip), *triton_cubins(chip)])
        printed = zip(words, disassemble(chip, words), strict=True)
        by_shape = {shape_of(text[0]): word for word, text in printed if text}
        (options.folder / f"{chip}.txt").write_text("".join(f"{word:032x}\n" for word in by_shape.values()))


if __name__ == "__main__":
    main()
