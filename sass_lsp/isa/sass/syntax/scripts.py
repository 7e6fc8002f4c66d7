"""The blocks of maxas and TuringAs sources: tables of names, which are read, and scripts, which never run."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import LongKey

SCRIPT = "<script>"  # stands for whatever a script may produce
TORN_HEX = "/*0x*/"  # stands for a hex comment that a line break runs through
MAXAS_TAGS = ("REGISTER_MAPPING", "CONSTANT_MAPPING", "SCHEDULE_BLOCK", "ORDERED", "INCLUDE", "COMMENT")
TURINGAS_TAGS = ("REGS", "PARAMS", "CONSTS")
TAG = rf"(?:</?(?P<tag>(?i:CODE|{'|'.join(MAXAS_TAGS + TURINGAS_TAGS)}))(?:\s[^<>]*)?>|(?P<perl>\[[-+])(?![-\w]*:))"

_TAG = re.compile(r"[\s\ufeff]*" + TAG)
_RANGES = re.compile(r"<([\d|\-]+)>")
MAX_NAMES = 20_000
_MOST_NAMES = 256  # on one line
_FIRST_BYTES = {"PARAMS": (0, 0x160), "CONSTS": (3, 0)}  # the bank, and where TuringAs starts in it
_MOST_WORDS = 64  # of a parameter that can be indexed

Names = Iterator[tuple[str, str]]


class Blocks(NamedTuple):
    replaced: dict[int, str]  # by line
    names: tuple[tuple[str, str], ...]
    tags: set[str]


def read_blocks(lines: Sequence[str], tagged: Sequence[int]) -> Blocks:
    """`tagged` are the lines that start with a tag."""
    replaced: dict[int, str] = {}
    names: list[tuple[str, str]] = []
    tags: set[str] = set()
    for first in tagged:
        spend(10)
        match = _TAG.match(lines[first])
        if first in replaced or match is None:
            continue
        tag = (match["tag"] or "CODE").upper()
        tags.add(tag)
        if "/" in match[0] or tag in ("SCHEDULE_BLOCK", "ORDERED"):
            replaced[first] = SCRIPT * (tag == "INCLUDE")
            continue
        closer = f"{match['perl'][1]}]" if match["perl"] else f"</{tag}>"
        later = range(first, len(lines))
        last = next((number for number in later if closer in lines[number].upper()), later[-1])
        replaced |= dict.fromkeys(range(first, last + 1), "")
        body = [lines[first][match.end() :], *lines[first + 1 : last + 1]]
        rows = [re.sub(r"\s|(#|//|</).*", "", row[:2000]) for row in body]
        found: Names = iter(())
        if tag in ("REGS", "REGISTER_MAPPING"):
            found = (name for row in rows for name in _registers(row, allocates=tag == "REGS"))
        elif tag == "CONSTANT_MAPPING":
            found = (row.partition(":")[::2] for row in rows if ":" in row)
        elif tag in _FIRST_BYTES:
            found = _parameters(rows, *_FIRST_BYTES[tag])
        names += islice(found, MAX_NAMES + 1 - len(names))
        if (
            tag not in (*TURINGAS_TAGS, "REGISTER_MAPPING", "CONSTANT_MAPPING", "COMMENT")
            or closer not in body[-1].upper()
        ):
            replaced[first] = SCRIPT
    return Blocks(replaced, LongKey(names), tags)


def _numbers(spelling: str) -> Iterator[str]:
    """`00-02|8` is 00, 01, 02 and 8."""
    for part in re.findall(r"(\d{1,4})(?:-(\d{1,4}))?", spelling):
        yield from (f"{number:0{len(part[0])}}" for number in range(int(part[0]), int(part[1] or part[0]) + 1))


def _expanded(name: str) -> Iterator[str]:
    """`a<0-1>x` is a0x and a1x."""
    pieces = _RANGES.split(name)
    choices = (list(islice(_numbers(piece), _MOST_NAMES)) if odd % 2 else [piece] for odd, piece in enumerate(pieces))
    return map("".join, product(*choices))


def _registers(row: str, allocates: bool) -> Names:
    """With `~`, TuringAs takes the registers in order. maxas picks them by bank, which is not known here."""
    spend(10)
    if match := re.fullmatch(r"([\d,\-]+)([:~=])([\w,<>|\-]+)", row):
        names = islice((each for name in match[3].split(",") for each in _expanded(name)), _MOST_NAMES)
        if match[2] == ":" or (match[2] == "~" and allocates):
            yield from ((name, f"R{int(number)}") for name, number in zip(names, _numbers(match[1]), strict=False))


def _parameters(rows: Sequence[str], bank: int, offset: int) -> Names:
    for row in filter(None, rows):
        match = re.fullmatch(r"(\w+),(\d{1,6})", row)
        if match is None:
            return  # the places of the later ones are not known
        yield match[1], f"c[{bank:#x}][{offset:#x}]"
        for word in range(min(int(match[2]) // 4, _MOST_WORDS)):
            yield f"{match[1]}[{word}]", f"c[{bank:#x}][{offset + 4 * word:#x}]"
        offset += int(match[2])
