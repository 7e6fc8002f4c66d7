"""For each language: real listings, what the vendor's tool takes for them, and long files made of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from sass_lsp.isa.sass.encoding.form import WORD_BYTES
from tools import amdgcn_corpus, cubin, evergreen_corpus, libraries, llvm, vendor
from tools.benchmark.processes import least_cpu

_REGISTERS_A_SYMBOL = 8
_SASS_CHIPS, _CUBIN_INSTRUCTIONS = ("sm_90", "sm_120"), 200_000


class Subject(NamedTuple):
    language: str
    baseline: str
    listings: Callable[[Path], Iterator[tuple[Path, float]]]  # each with the baseline's CPU time
    instruction: re.Pattern[str]  # its group is the mnemonic
    kernel_start: re.Pattern[str]
    example: tuple[str, str]  # a chip, and a line to explain


def _sass(folder: Path) -> Iterator[tuple[Path, float]]:
    """Large cubins, beside which nvdisasm's half a second of start-up counts for little."""
    for library in libraries.HELD_OUT:
        for chip in _SASS_CHIPS:
            sizes = {path: len(cubin.read_code(path)) // WORD_BYTES for path in libraries.cubins(library, chip)}
            path = min(sizes, key=lambda each: abs(sizes[each] - _CUBIN_INSTRUCTIONS))
            listing = folder / f"{library}.{chip}.sass"
            yield listing, least_cpu([vendor.program("nvdisasm"), "-hex", path], listing)


def _amdgcn(folder: Path) -> Iterator[tuple[Path, float]]:
    """A dump is held against what llvm-mc takes for its source."""
    for chip in ("gfx942", "gfx1201"):
        source = amdgcn_corpus.listing(chip, "maths.s").read_text()
        listing, dump = folder / f"maths.{chip}.s", folder / f"maths.{chip}.dump"
        listing.write_text(source)
        dump.write_text(amdgcn_corpus.dumped(source, chip))
        flags = [f"-triple={llvm.TRIPLE}", f"-mcpu={chip}", "-show-encoding"]
        seconds = least_cpu([llvm.prefix() / "bin" / "llvm-mc", *flags, listing])
        yield from ((listing, seconds), (dump, seconds))


def _evergreen(folder: Path) -> Iterator[tuple[Path, float]]:
    for name, text in evergreen_corpus.intermediate_code("cypress"):
        (folder / "k.ll").write_text(text)
        listing = folder / f"{name}.s"
        yield listing, least_cpu(["llc-19", "-mtriple=r600", "-mcpu=cypress", folder / "k.ll", "-o", "-"], listing)


SUBJECTS = {
    "sass": Subject(
        "nvidia-sass",
        "nvdisasm -hex",
        _sass,
        re.compile(r"\s*/\*\w+\*/\s+(?:@\S+\s+)?([A-Z]\w*)"),
        re.compile(r"\s*\.section\s"),
        ("sm_90", "LDS.64 R6, [R0]"),
    ),
    "amdgcn": Subject(
        "amdgcn",
        "llvm-mc",
        _amdgcn,
        re.compile(r"\t([a-z]+_\w+)"),
        re.compile(".*-- Begin function"),
        ("gfx942", "v_add_f32 v0, v1, v2"),
    ),
    "evergreen": Subject(
        "evergreen",
        "llc",
        _evergreen,
        re.compile(r"\s+([A-Z]\w+) .*T\d"),
        re.compile(r"\w+:"),
        ("cypress", "ADD * T0.X, PS, PV.W,"),
    ),
}


def long_listing(subject: Subject, listings: Sequence[Path], instructions: int) -> list[str]:
    """Whole kernels, over again if need be. A comment in each copy keeps it from being taken for the first."""
    lines: list[str] = []
    total, opener = 0, "//" if subject.language == "nvidia-sass" else ";"
    for copy, listing in zip(count(), cycle(listings)):
        for line in listing.read_text().splitlines():
            is_start = subject.kernel_start.match(line)
            if is_start and total >= instructions:
                return lines
            lines += [line, f"{opener} copy {copy}"] if is_start else [line]
            total += bool(subject.instruction.match(line))
    raise AssertionError("the listings never end")


def one_kernel(subject: Subject, lines: Sequence[str], instructions: int) -> list[str]:
    """The code of many kernels in a row, each with labels of its own."""
    chip, _ = subject.example
    code, total, kernel = [f"{'//' if chip.startswith('sm_') else ';'} sass-lsp: arch={chip}"], 0, 0
    for line in lines:
        if subject.kernel_start.match(line):
            kernel += 1
            if total >= instructions:
                break
        elif re.match(r"\.L\w+:|\s*/\* 0x|\s*-?\d+\(|\s*(ALU|Fetch) clause", line) or subject.instruction.match(line):
            code.append(re.sub(r"\.L\w+", rf"\g<0>_{kernel}", line))
            total += bool(subject.instruction.match(line))
    return code


def with_symbols(lines: Sequence[str]) -> list[str]:
    """amdgcn as people write it, in which any line may depend on an earlier one."""

    def named(register: re.Match[str]) -> str:
        ends = (divmod(int(number), _REGISTERS_A_SYMBOL) for number in re.findall(r"\d+", register[0]))
        return f"{register[1]}[{':'.join(f'group{group}+{offset}' for group, offset in ends)}]"

    symbols = [f".set group{group}, {group * _REGISTERS_A_SYMBOL}" for group in range(256 // _REGISTERS_A_SYMBOL)]
    return [*symbols, *(re.sub(r"\b([vs])(?:\d+\b|\[\d+:\d+\])", named, line) for line in lines)]
