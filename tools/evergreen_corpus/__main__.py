"""Builds the corpus and prints its size. With --test-data, also rewrites the listings in tests/data/evergreen."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.evergreen_corpus import CHIPS, listings

_TEST_DATA = Path(__file__).parents[2] / "tests" / "data" / "evergreen"
# Oldest first, which leaves the later chips' room for what only they can show.
_TEST_CHIPS = ("r600", "rv770", "redwood", "cayman")
_MAX_LINES = 900

# One function with the directives around it, and one function's dump.
_FUNCTION = re.compile(r"^\t\.section\t\.AMDGPU\.config.*?; @(\S+)\n.*?STACK_SIZE = \d+\n", re.M | re.S)
_DUMP = re.compile(r"^# \*\*\* IR Dump.*?^# End machine code.*?\n", re.M | re.S)
_INSTRUCTION = re.compile(r"^\s+[A-Z].*; encoding: \[0x", re.M)
# Spellings that differ only by a number, a channel or a symbol are of one kind.
_DETAILS = (
    (r"-?\d\.\d{6}e[-+]\d+", "float"),
    (r"(?<![\w.#])\d+(?![.\d])|(?<=\bT)\d+", "n"),
    (r"(?<=[n\])V])\.[XYZW]\b", ".c"),
    (r"(?<=[a-z])BS:\S+", "BS:"),
    (r"@[A-Za-z_][\w.]*", "@symbol"),
)


class Function(NamedTuple):
    name: str
    text: str
    dump: str
    kinds: frozenset[str]
    # The constants and directives at the end of the listing that it came from.
    data: str

    @property
    def lines(self) -> int:
        return self.text.count("\n")


def _kinds(text: str) -> Iterator[str]:
    """Every mnemonic, shape of operand, modifier and directive in `text`."""
    for line in text.splitlines():
        code, encoded, _ = line.partition("; encoding:")
        if encoded or code.strip() == "RETURN":
            for detail, placeholder in _DETAILS:
                code = re.sub(detail, placeholder, code)
            yield from code.replace(",", " ").split()
        elif mark := re.match(r'\t\.\w+|"', line):
            yield mark[0]


def _functions(chip: str) -> Iterator[Function]:
    for path in listings(chip):
        listing = path.read_text()
        matches = list(_FUNCTION.finditer(listing))
        dumps = _DUMP.findall(path.with_suffix(".packets").read_text())
        data = listing[matches[-1].end() :]
        for match, dump in zip(matches, dumps, strict=True):
            yield Function(match[1], match[0], dump, frozenset(_kinds(match[0])), data)


def _choose(functions: list[Function], shown: set[str], room: int) -> list[Function]:
    """Takes the most new kinds per line while `room` lasts: first kinds not in `shown`, then any the choice lacks."""
    chosen: dict[str, Function] = {}
    for known in (set(shown), set[str]()):
        while True:
            known.update(*(function.kinds for function in chosen.values()))
            useful = [f for f in functions if f.name not in chosen and f.lines <= room and f.kinds - known]
            if not useful:
                break
            best = max(useful, key=lambda f: len(f.kinds - known) / f.lines)
            chosen[best.name] = best
            room -= best.lines
    return list(chosen.values())


def _write_test_data() -> None:
    _TEST_DATA.mkdir(parents=True, exist_ok=True)
    shown: set[str] = set()
    printed: set[str] = set()
    for chip in _TEST_CHIPS:
        functions = list(_functions(chip))
        # The shortest ending that has a table, if the chip can read one.
        data = min((function.data for function in functions), key=lambda data: ("primes:" not in data, len(data)))
        chosen = _choose(functions, shown, _MAX_LINES - 1 - data.count("\n"))
        listing = "\t.text\n" + "".join(function.text for function in chosen) + data
        (_TEST_DATA / f"{chip}.s").write_text(listing)
        if chip == "redwood":
            (_TEST_DATA / f"{chip}.packets").write_text("".join(function.dump for function in chosen))
        shown.update(_kinds(listing))
        printed.update(*(_kinds(path.read_text()) for path in listings(chip)))
    print("In the corpus but not in the test data:", " ".join(sorted(printed - shown)) or "nothing")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.evergreen_corpus", description=__doc__)
    parser.add_argument("--test-data", action="store_true", help="rewrite the committed test listings")
    arguments = parser.parse_args()
    for chip in CHIPS:
        paths = listings(chip)
        count = sum(len(_INSTRUCTION.findall(path.read_text())) for path in paths)
        print(f"{chip}: {count:,} instructions in {paths[0].parent}")
    if arguments.test_data:
        _write_test_data()


if __name__ == "__main__":
    main()
