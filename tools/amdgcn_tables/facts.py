"""What holds for a whole chip: the codes of named registers, the spellings of packed numbers, and MFMA passes."""

import re
from functools import cache

from sass_lsp.base.bits import Bits
from sass_lsp.isa.amdgcn.encoding.registers import NAMED
from sass_lsp.isa.amdgcn.encoding.symbolic import SYSTEM_MESSAGE
from tools import llvm

_FIELDS = {
    **dict.fromkeys(("vmcnt", "expcnt", "lgkmcnt"), "s_waitcnt"),
    **{
        f"depctr_{name}": "s_waitcnt_depctr"
        for name in ("sa_sdst", "va_vdst", "va_sdst", "va_ssrc", "va_vcc", "vm_vsrc", "hold_cnt")
    },
}
_LATENCY_BESIDE_PASSES = 4


def source_codes(chip: str) -> dict[str, int]:
    names = {"ttmp0": 1} | {name: width for name, (_, width) in NAMED.items()}
    lines = [f"v_mov_b32 v0, {name}" if width == 1 else f"s_mov_b64 s[0:1], {name}" for name, width in names.items()]
    return {
        name: answer.word & 0xFF
        for name, answer in zip(names, llvm.assemble(chip, "", lines), strict=True)
        if not answer.error
    }


def packed_fields(chip: str) -> dict[str, tuple[str, int]]:
    """Each with its bits, and the number when no field waits."""
    found = {}
    for name, mnemonic in _FIELDS.items():
        zero, *powers = llvm.assemble(chip, "", [f"{mnemonic} {name}({value})" for value in (0, 1, 2, 4, 8, 16, 32)])
        if not zero.error:
            bits = Bits.of((each.word ^ zero.word).bit_length() - 1 for each in powers if not each.error)
            found[name] = (str(bits), (zero.word | bits.mask) & 0xFFFF)
    return found


def spellings(chip: str) -> dict[str, int]:
    """Has numbers printed by their names."""
    whole_register = 31 << 11
    lines = [f"s_getreg_b32 s0, {whole_register | number}" for number in range(64)]
    lines += [f"s_sendmsg {number}" for number in range(1024)]
    lines += [
        f"s_delay_alu {number << shift}" for shift, count in ((0, 12), (4, 6), (7, 12)) for number in range(1, count)
    ]
    found: dict[str, int] = {}  # bits that a message does not use are not printed, so the lowest number counts
    for answer in llvm.assemble(chip, "", lines):
        if call := re.search(r"\w+\([A-Z][^)]*\)$", answer.text):
            found.setdefault(call[0].replace(" ", ""), answer.word & (63 if "hwreg" in call[0] else 0xFFFF))
    return found


@cache
def _strings() -> list[str]:
    """The printer gives one name for each number. The assembler takes others too, which are among its strings."""
    library = (llvm.prefix() / "lib" / "libLLVMAMDGPUUtils.a").read_bytes()
    return sorted(
        {each.decode() for each in re.findall(rb"(?:HW_REG|SYSMSG_OP|MSG|GS_OP|BUF)_[A-Z0-9_]+(?=\0)", library)}
    )


def _starting(*prefixes: str) -> list[str]:
    return [name for name in _strings() if name.startswith(prefixes)]


def _accepted(chip: str, lines: dict[str, str]) -> dict[str, int]:
    answers = zip(lines, llvm.assemble(chip, "", list(lines.values())), strict=True)
    return {name: answer.word for name, answer in answers if not answer.error}


def _formats(chip: str) -> dict[str, int]:
    load = "tbuffer_load_format_x v0, off, s[0:3], s4 format:"
    zero, one = llvm.assemble(chip, "", [f"{load}0", f"{load}1"])
    pairs = [f"{data},{number}" for data in _starting("BUF_DATA") for number in _starting("BUF_NUM")]
    words = _accepted(chip, {name: f"{load}[{name}]" for name in (*_starting("BUF"), *pairs)})
    return {name: (word - zero.word) // (one.word - zero.word) for name, word in words.items()}


def names(chip: str) -> dict[str, dict[str, int]]:
    """What may stand in `hwreg()`, `sendmsg()` and `format:[]`. A message is listed with each operation and stream."""
    tails = ["", *(f",{operation}{stream}" for operation in range(8) for stream in ("", ",0", ",1", ",2", ",3"))]
    messages = {name + tail: f"s_sendmsg sendmsg({name}{tail})" for name in _starting("MSG") for tail in tails}
    registers = {name: f"s_getreg_b32 s0, hwreg({name})" for name in _starting("HW_REG")}
    operations = {
        name: f"s_sendmsg sendmsg({SYSTEM_MESSAGE if name.startswith('SYS') else 2}, {name})"
        for name in _starting("SYSMSG_OP", "GS_OP")
    }
    return {
        "registers": {name: word & 63 for name, word in _accepted(chip, registers).items()},
        "messages": {name: word & 0xFFFF for name, word in _accepted(chip, messages).items()},
        "operations": {name: word >> 4 & 7 for name, word in _accepted(chip, operations).items()},
        "formats": _formats(chip),
    }


def passes(chip: str, lines: list[str]) -> list[int]:
    if not lines:
        return []
    options = [f"-mtriple={llvm.TRIPLE}", f"-mcpu={chip}", "-iterations=1", "-all-views=false", "-instruction-info"]
    report = llvm.run("llvm-mca", *options, stdin="\n".join(lines)).stdout
    return [
        int(latency) - _LATENCY_BESIDE_PASSES
        for latency in re.findall(r"^ *\d+ +(\d+) .*v_s?mfma", report, re.MULTILINE)
    ]
