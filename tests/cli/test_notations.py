"""One kernel, with the same planted faults, in every notation and saved in every way. The bits are nvcc's."""

import json
import re

import pytest

from tests.marked import DATA, EXAMPLES

DUMP = (EXAMPLES / "saxpy.cuobjdump.sass").read_text()
ROWS = re.findall(r"/\*(\w{4})\*/\s+(.*?) ?;\s+/\* 0x(\w+) \*/\s+/\* 0x(\w+) \*/", DUMP)
KERNEL = [(int(address, 16), text, int(high + low, 16)) for address, text, low, high in ROWS]

# By address: the bits to clear, and what must then be found there.
FAULTS = {0x140: (4 << 116, "missing-wait"), 0x60: (12 << 105, None), 0x70: (0, "short-stall")}
FAULTY = [(address, text, word & ~FAULTS.get(address, (0,))[0]) for address, text, word in KERNEL]


def fields(word):
    return word >> 116 & 63, word >> 113 & 7, word >> 110 & 7, not word >> 109 & 1, word >> 105 & 15


def bracketed(word, is_cubit=False):
    wait, read, write, yields, stall = fields(word)
    mask = "".join(str(bit) if wait >> bit & 1 else "-" for bit in range(6))
    return f"[B{mask}:R{read}:W{write}:{'-Y'[yields != is_cubit]}:S{stall:02}]".replace("R7", "R-").replace("W7", "W-")


def colons(word, first):
    wait, read, write, yields, stall = fields(word)
    barriers = ":".join("-" if each == 7 else str(each + first) for each in (read, write))
    return f"{format(wait, '02x' if first else '02') if wait else '--'}:{barriers}:{'-Y'[yields]}:{stall:x}"


def tokens(word):
    wait, read, write, yields, stall = fields(word)
    required = ",".join(str(bit) for bit in range(5, -1, -1) if wait >> bit & 1)
    spelt = f"&req={{{required}}} " * bool(wait) + f"&rd={read:#x} " * (read < 7) + f"&wr={write:#x} " * (write < 7)
    return spelt + (f"?WAIT{stall}_END_GROUP" if yields else f"?trans{stall}") * bool(stall)


# A header, and the line for an address, a text and a word.
WITH_CODES = {
    "hex": (
        "\tcode for sm_90\n\t\tFunction : k",
        lambda a, t, w: f"/*{a:04x}*/ {t} ; /* {w % 2**64:#018x} */\n /* {w >> 64:#018x} */",
    ),
    "cuassembler": (".target sm_90", lambda a, t, w: f"{bracketed(w)} /*{a:04x}*/ {t} ;"),
    "old cuassembler": (".target sm_90", lambda a, t, w: f"[----:{bracketed(w)[1:]} /*{a:04x}*/ {t} ;"),
    "triton": ("Function:k", lambda a, t, w: f"{colons(w, 0)}\t{t};"),
    "turingas": ("<REGS>\n11 : y\n</REGS>", lambda a, t, w: f"{colons(w, 0)}  {t.replace('R11', 'y')}; # {a}"),
    "maxas": ("# Kernel: k\n# Arch: sm_90", lambda a, t, w: f"{colons(w, 1)}  {t};"),
    "tokens": ("", lambda a, t, w: f"{t} {tokens(w)};"),
    "cubit": (".entry k", lambda a, t, w: f"{bracketed(w, is_cubit=True)} {t} ;"),
    "sched": ("", lambda a, t, w: f"/*{a:04x}*/ {t} /* @sched {w >> 105 & 0x1FFFF:#07x} */ ;"),
}
BASE = 0x7F3A1C2B4D00
PLAIN = {
    "nvdisasm": (".target sm_90", lambda a, t, w: f"/*{a:04x}*/ {t} ;"),
    "nsight": (
        '==PROF== Connected\n"Kernel Name","k(float*, int)",\n"Address","Source","# Samples"',
        lambda a, t, w: f'"{BASE + a:#x}","      {t.replace("BRA 0x", f"BRA {BASE >> 12:#x}d")}","1,024"',
    ),
    "nsight from a spreadsheet": ("#;Address;Source;Live Registers", lambda a, t, w: f"{a // 16};{a:#06x};{t};4"),
    "nsight with cuda": (
        '"Line No","Source","Address","Source"\n"4","y[i] += a * x[i];","-","-"',
        lambda a, t, w: f'"","","{a:#06x}","  {t}"',
    ),
    "compiler explorer": ("k(float*, std::pair<int, int> const&):", lambda a, t, w: f" {t} "),
    "cuda-gdb": (
        "(cuda-gdb) disassemble\nDump of assembler code for function _Z1kPf:\n4\t  int i = f(x);",
        lambda a, t, w: f"{'*>' if a == 0xD0 else '  '} {BASE + a:#018x} <+{a}>:\t{t}",
    ),
    "nvbit": (
        "------------- NVBit Loaded --------------\ninspecting k(float*) - num instrs 32",
        lambda a, t, w: f"Instr {a // 16} @ {a:#x} ({a}) - {t} ;",
    ),
}
SAVED = {
    "as it is": lambda text: (text + "\n").encode(),
    "no final newline": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: text.replace(", ", ",\t").encode(),
    "lower case": lambda text: text.lower().replace("function:", "Function:").encode(),
    "non-ascii comment": lambda text: f"{text}\n// größer → 大".encode(),
}


def spelt(notation, kernel):
    header, line = notation
    rows = [line(*row) for row in kernel]
    lines_each = rows[0].count("\n") + 1
    return "\n".join([header, *rows]), lambda number: (number - header.count("\n") - 2) // lines_each * 16


def found(run, data, address_of):
    records = json.loads(run("check", "--format", "json", "-", stdin=data).out)
    return [(address_of(each["line"]), each["code"]) for each in records if each["severity"] in ("error", "warning")]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", WITH_CODES)
def test_the_same_faults_are_found_in_each_notation_with_control_codes(run, name, saved):
    misaligned = [(address, text.replace("LDC.64 R8", "LDC.64 R9"), word) for address, text, word in KERNEL]
    for kernel, expected in ((KERNEL, []), (FAULTY, [(0x70, "short-stall"), (0x140, "missing-wait")])):
        text, address_of = spelt(WITH_CODES[name], kernel)
        assert found(run, SAVED[saved](text), address_of) == expected
    text, address_of = spelt(WITH_CODES[name], misaligned)
    assert (0xD0, "misaligned-register") in found(run, SAVED[saved](text), address_of)


@pytest.mark.parametrize("saved", ["as it is", "no final newline", "crlf", "byte-order mark"])
@pytest.mark.parametrize("name", PLAIN)
def test_plain_listings_are_checked_but_for_their_waits(run, name, saved, tmp_path):
    text, address_of = spelt(PLAIN[name], KERNEL)
    (tmp_path / "listing.txt").write_bytes(SAVED[saved](text))
    result = run("check", tmp_path)
    assert result.status == 0
    assert result.out.count("waits are not checked") == 1
    faulty = SAVED[saved](text.replace("LDC.64 R8", "LDC.64 R9"))
    assert found(run, faulty, address_of) == [(0xD0, "misaligned-register")]


@pytest.mark.parametrize("target", ["cuassembler", "cubit", "maxas", "tokens", "turingas"])
@pytest.mark.parametrize("name", ["kernels.nvdisasm.sass", "kernels.cuobjdump.sass"])
def test_a_round_trip_keeps_every_bit(run, name, target):
    def words(text):
        return re.findall(r"/\* (0x\w{16}) \*/", text)

    readable = run("convert", "--to", target, DATA / name).out
    assert len(words(readable)) < len(words((DATA / name).read_text())) // 10
    assert run("check", "-", stdin=readable.encode()).status == 0
    assert words(run("convert", "--to", "hex", "-", stdin=readable.encode()).out) == words((DATA / name).read_text())


@pytest.mark.parametrize("name", [name for name in WITH_CODES if name != "turingas"])
def test_each_notation_converts_to_the_same_codes(run, name):
    text, _ = spelt(WITH_CODES[name], KERNEL)
    result = run("convert", "--to", "cuassembler", "-", stdin=text.encode())
    if name == "maxas":  # a source, whose header only maxas can read
        result = run(
            "convert",
            "--to",
            "cuassembler",
            "-",
            stdin=text.replace("# Kernel: k", "# sass-lsp: notation=maxas").encode(),
        )
    assert re.findall(r"\[B.*?\]", result.out) == [bracketed(word) for _, _, word in KERNEL]


def test_a_reuse_bit_that_the_text_hides_keeps_its_hex(run):
    address, text, word = next(row for row in KERNEL if row[1].startswith("FFMA"))
    source, _ = spelt(WITH_CODES["hex"], [(address, text, word | 1 << 122)])
    assert f"{word >> 64 | 1 << 58:#018x}" in run("convert", "--to", "cuassembler", "-", stdin=source.encode()).out


@pytest.mark.parametrize("text", ["MOV R0, R1 ;", "[B------:R-:W9:-:S01] MOV R0, R1 ;", "CF_END"])
def test_what_cannot_be_converted_is_left_whole(run, text, tmp_path):
    (tmp_path / "k").write_text(text)
    result = run("convert", "--to", "tokens", "--in-place", tmp_path / "k")
    assert (result.status, result.out, (tmp_path / "k").read_text()) == (2, "", text)
    assert "not converted" in result.err


def test_a_descriptor_that_the_text_hides_keeps_its_hex(run):
    """ptxas's word for sm_86, with the descriptor in UR10."""
    source = b".target sm_86\nLDG.E.64 R2, [R2.64] ; /* 0x0000000a02027981 */\n/* 0x000ea2000c1e1b00 */"
    assert "0x0000000a02027981" in run("convert", "--to", "cuassembler", "-", stdin=source).out


@pytest.mark.parametrize("target", ["cuassembler", "cubit", "hex", "maxas", "tokens", "turingas"])
def test_converting_keeps_labels_comments_and_findings(run, target):
    source = b""".target sm_90
top: [B------:R-:W1:-:S02] S2R R0, SR_TID.X ;
[B0-----:R-:W-:Y:S01] FADD R3, R0, R0 ;
[B------:R-:W-:Y:S05] FADD R4, R3, R3 ; // sass-lsp: ignore=short-stall"""
    result = run("convert", "--to", target, "-", stdin=source).out.encode()
    assert [code for _, code in found(run, result, int)] == ["missing-wait"]
