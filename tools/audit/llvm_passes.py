"""Asks LLVM's own passes what they would put between instructions, on MIR that is built from `llvm-mc -show-inst`."""

import re
from collections.abc import Sequence
from functools import cache

from sass_lsp.isa.amdgcn.chips import wave_sizes
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.table import load_table
from tools import llvm

_INSTRUCTION = re.compile(r"<MCInst #\d+ (\w+)((?:\s*;\s*<MCOperand [^>]*>)*)")
_OPERAND = re.compile(r"<MCOperand (Reg|Imm):([^>]*)>")
_CHIP_SUFFIX = re.compile(r"(?:_(?:vi|ci|gfx\d+a?|gfxpre11|gfx11plus|gfx9plus|acd|vcd|w32|w64))+$")
_MISSING = re.compile(r"missing implicit register operand '([^']+)'")
_FUNCTION = "---\nname: f{}\nmachineFunctionInfo:\n  isEntryFunction: true\nbody: |\n  bb.0:\n{}\n...\n"
_MOST_IMPLICIT = 8


def _llc(chip: str, name: str, bodies: Sequence[Sequence[str]]) -> tuple[str, str]:
    text = "".join(_FUNCTION.format(n, "\n".join(f"    {line}" for line in body)) for n, body in enumerate(bodies))
    options = (f"-mtriple={llvm.TRIPLE}", f"-mcpu={chip}", "-mattr=-xnack", f"-run-pass={name}", "-x", "mir", "-o", "-")
    result = llvm.run("llc", *options, stdin=text, check=False)
    return result.stdout, result.stderr if result.returncode else ""


def _operand(kind: str, value: str) -> str:
    return value if kind == "Imm" else "$" + _CHIP_SUFFIX.sub("", value).lower()


@cache
def mir(chip: str, line: str) -> str:
    """The passes know an instruction by its pseudo opcode, whose name is that of its encoding without the chip."""
    shown = llvm.run("llvm-mc", f"-triple={llvm.TRIPLE}", f"-mcpu={chip}", "-show-inst", stdin=line).stdout
    found, form = _INSTRUCTION.search(shown), decode(line, (), load_table(chip), wave_sizes(chip)[0]).form
    assert found, line
    assert form, line
    operands = [_operand(*each) for each in _OPERAND.findall(found[2])]
    results, sources = operands[: form.profile.definitions], operands[form.profile.definitions :]
    stem, errors = _CHIP_SUFFIX.sub("", found[1]), ""
    for opcode in _pseudo_names(stem, found[1]):
        implicit: list[str] = []
        for _ in range(_MOST_IMPLICIT):
            text = f"{', '.join(results)}{' = ' * bool(results)}{opcode} {', '.join([*sources, *implicit])}"
            if not (error := _llc(chip, "none", [[text]])[1]):
                return text
            if not (missing := _MISSING.search(error)):
                errors += error[:600]
                break
            implicit.append(missing[1])
    raise RuntimeError(f"no MIR for {line} on {chip}:\n{errors}")


def _pseudo_names(stem: str, encoding: str) -> list[str]:
    if "MFMA" in stem and not stem.endswith("_e64"):
        stem = re.sub(r"_(F16|BF16|F32|F64|I8)$", r"\1", stem) if not re.search("X(32|16|128|64)_B?F", stem) else stem
        return [stem + "_vgprcd" * encoding.endswith("vcd") + "_e64"]
    return [stem, f"{stem}_e64", f"{stem}_gfx9", f"{stem}_e32"]


def inserted(chip: str, name: str, sequences: Sequence[Sequence[str]]) -> list[list[str]]:
    """By sequence of assembly lines, the MIR that the pass of this name puts before its last instruction."""
    bodies = [[mir(chip, line) for line in sequence] for sequence in sequences]
    output, error = _llc(chip, name, bodies)
    if error:
        raise RuntimeError(error[-2000:])
    found = []
    for body, text in zip(bodies, output.split("bb.0:\n")[1:], strict=True):
        lines = [line.strip() for line in text.partition("\n...")[0].splitlines() if line.strip()]
        found.append(lines[len(body) - 1 : -1])
    return found
