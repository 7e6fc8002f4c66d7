"""LLVM's tools for amdgcn: where they are, and the assembler's answer to many lines at once."""

import re
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tools.vendor import CACHE

VERSION = "22.1.0"  # pinned, because the tables are a function of it
TRIPLE = "amdgcn-amd-amdhsa"
NO_ANSWER = "no answer"

_ERROR = re.compile(r"^<stdin>:(\d+):\d+: error: (.*)", re.MULTILINE)
_ANSWER = re.compile(
    r"^L(\d+):\n\t(\S.*?)\s*; encoding: \[(.*?)\](?:\n.*fixup.*)*\n\s*; <MCInst #\d+ (\w+)", re.MULTILINE
)


class Assembled(NamedTuple):
    """A refused line has only its error."""

    text: str = ""
    word: int = 0
    size: int = 0
    opcode: str = ""  # LLVM's own name for the form
    error: str = ""


@cache
def prefix() -> Path:
    folder = CACHE / f"llvm-{VERSION}"
    if not folder.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(folder), "--channel", "conda-forge"]
        subprocess.run([*create, f"llvmdev={VERSION}", f"clang={VERSION}"], check=True, stdout=sys.stderr)
    return folder


def run(program: str, *arguments: str | Path, stdin: str = "", check: bool = True) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([prefix() / "bin" / program, *arguments], input=stdin, capture_output=True, text=True)
    if check and result.returncode:
        raise RuntimeError(f"{program} {' '.join(map(str, arguments))} failed:\n{result.stderr[-2000:]}")
    return result


def _word_of(listed: str) -> int:
    """From `0x06,0xff,A,A`, with zeros where the linker fills in."""
    return int.from_bytes(bytes(int(part, 16) if part[:2] == "0x" else 0 for part in listed.split(",")), "little")


def assemble(chip: str, features: str, lines: Sequence[str]) -> list[Assembled]:
    options = [f"-triple={TRIPLE}", f"-mcpu={chip}", f"-mattr={features}", "-show-encoding", "-show-inst"]
    # A label ties each answer to its line, since a few lines get both an error and an encoding.
    result = run("llvm-mc", *options, stdin="".join(f"L{n}: {line}\n" for n, line in enumerate(lines, 1)), check=False)
    if result.returncode not in (0, 1) and len(lines) > 1:  # it has crashed on one of them
        return assemble(chip, features, lines[: len(lines) // 2]) + assemble(chip, features, lines[len(lines) // 2 :])
    answers = {
        int(number): Assembled(text, _word_of(listed), listed.count(",") + 1, opcode)
        for number, text, listed, opcode in _ANSWER.findall(result.stdout)
    }
    answers |= {int(number): Assembled(error=message) for number, message in reversed(_ERROR.findall(result.stderr))}
    return [answers.get(number, Assembled(error=NO_ANSWER)) for number in range(1, len(lines) + 1)]


def assembler_for(source: str, chip: str) -> tuple[str, ...]:
    """The start of an llvm-mc command. It does not take the size of a wave from the source's descriptors."""
    wave = ["-mattr=+wavefrontsize64"] if ".amdhsa_wavefront_size32 0" in source else []
    return "llvm-mc", f"-triple={TRIPLE}", f"-mcpu={chip}", *wave
