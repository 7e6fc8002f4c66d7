"""After random edits, a conversion or a fix changes no word but as intended. nvdisasm says what each word does."""

import random
import re
from dataclasses import dataclass, replace

import pytest

from tests.marked import DATA
from tools import cubin, vendor

LISTINGS = {
    "sm_86": ["kernels.sm_86.cuobjdump.sass"],
    "sm_90a": ["kernels.cuobjdump.sass", "kernels.nvdisasm.sass"],
}
NOTATIONS = ["cuassembler", "cubit", "hex", "maxas", "tokens", "turingas"]
SCHEDULE, OFFSET, DESTINATION = 0x1FFFF << 105, 0xFFFFFF << 40, 0xFF << 16
NEW_CODE, NEW_CODE_BITS = "[B------:R-:W-:Y:S05]", 0x7E5 << 105
FSEL_OF_NAN = 0x000FE20000000000_FFC0000001007808
SHOWS_DESCRIPTOR = 1 << 101  # with this bit, nvdisasm prints a global access of sm_8x with its desc[UR4]

ROW = re.compile(r"((?:^\S+:\n)*)\s*/\*(\w{4})\*/\s+(.*?)\s*;\s+/\* 0x(\w+) \*/\s+/\* 0x(\w+) \*/\n", re.MULTILINE)
TARGET = re.compile(r"\b(?:BRA|BSSY|CALL\.REL\S*|LEPC|RET\S*) .*?(0x\w+|`\((.*)\))$")
ACCESS = re.compile(r"\b(?:LDG|STG)\.E.*(\[R\d+\.64)(\+0x\w+)?\]")


@dataclass(eq=False)
class Row:
    text: str
    word: int | None = None  # the compiler's
    address: int | None = None
    labels: str = ""
    edited: int = 0  # the bits that the edit is meant to change
    target: "Row | None" = None  # its last number is the address of this row
    beyond: int = 0  # plus so much


def kernels_in(name):
    """Without those that have a jump table, which cannot be edited."""
    for part in re.split(r"Function :|\.section\s+\.text", (DATA / name).read_text())[1:]:
        found = ROW.findall(part)
        rows = [Row(text, int(high + low, 16), int(address, 16), labels) for labels, address, text, low, high in found]
        if "BRX" not in part:
            yield rows


def linked(rows):
    rows = [replace(row) for row in rows]
    for index, row in enumerate(rows):
        if (match := TARGET.search(row.text)) and "RET" not in row.text:
            labelled = (each for each in rows if f"{match[2]}:" in each.labels.split())
            row.target = next(labelled) if match[2] else rows[int(match[1], 16) // 16]
        if "CALL" in row.text:
            # A call returns to whatever is behind it. Before sm_90 that is worked out from the address of an LEPC.
            for earlier in rows[max(0, index - 8) : index]:
                if re.fullmatch(rf"(MOV|LEPC) R\d+, {row.address + 16:#x}", earlier.text):
                    earlier.target, earlier.beyond = row, 16
                elif re.fullmatch(r"LEPC R\d+", earlier.text):
                    mover = next(each for each in rows[index - 8 : index] if each.text.endswith(hex(earlier.address)))
                    mover.target = earlier
    return rows


def edit(rows, chance):
    """One of the things that a person does to a listing."""
    targets = {row.target for row in rows}
    plain = [row for row in rows if not (row.target or row.labels or re.search("CALL|RET|LEPC|ULDC|EXIT", row.text))]
    place = chance.randrange(bool(rows[0].labels), len(rows))  # below the kernel's own label
    kind = chance.choice(["insert", "copy", "delete", "offset", "access", "NaN"])
    accesses = [row for row in rows if row.word and ACCESS.search(row.text)]
    if kind == "insert":
        rows.insert(place, Row(chance.choice(["NOP", "MOV R40, 0x7", "FADD R40, R41, R42"])))
    elif kind == "copy":  # of a line that is not a target, since next to each other the two cannot be told apart
        rows.insert(place, replace(chance.choice([row for row in plain if row not in targets])))
    elif kind == "delete":
        rows.remove(chance.choice([row for row in plain if row not in targets]))
    elif kind == "offset" and accesses:
        row = chance.choice(accesses)
        match = ACCESS.search(row.text)
        row.text = f"{row.text[: match.end(1)]}+{chance.randrange(1, 99) * 16:#x}{row.text[match.end() - 1 :]}"
        row.edited |= OFFSET
    elif kind == "access" and (originals := [row for row in accesses if row.address and "desc" not in row.text]):
        original = next(row for row in originals if [each.address for each in rows].count(row.address) == 1)
        rows.insert(rows.index(original) + 1, Row("LDG.E R40, [R42.64]"))
    elif kind == "NaN":  # pasted from another dump, with another destination
        word = FSEL_OF_NAN | chance.getrandbits(22) << 32
        rows.insert(place, Row("FSEL R40, R1, -QNAN , P0", word, edited=DESTINATION))


def listing(chip, rows):
    lines = [f".target {chip}", "Function : k"]
    for row in rows:
        lines += row.labels.split()
        if row.word is None:
            lines.append(f"{NEW_CODE} {row.text} ;")
        else:
            address = "" if row.address is None else f"/*{row.address:04x}*/"
            lines.append(f"{address} {row.text} ; /* {row.word % 2**64:#018x} */")
            lines.append(f"  /* {row.word >> 64:#018x} */")
    return "\n".join(lines) + "\n"


def intended(rows):
    """The text of each row as cuobjdump would print it."""
    texts = []
    for row in rows:
        address = hex(rows.index(row.target) * 16 + row.beyond) if row.target else "0x0"
        is_address = row.target or "RET" in row.text
        texts.append(re.sub(r"(0x\w+|`\(.*\))$", address, row.text) if is_address else row.text)
    return texts


def disassembled(chip, kernels):
    """In one call, with each kernel's targets counted from its own start."""
    data = cubin.pack(word for words in kernels for word in words)
    output = vendor.nvdisasm_afresh(chip, ["--binary", chip.replace("sm_", "SM"), "--no-dataflow"], data)
    assert output.status == 0, output.stderr
    printed = iter(re.findall(r"/\*(\w+)\*/\s+(.*?)\s*;", output.stdout))
    for words in kernels:
        rows = [next(printed) for _ in words]
        start = int(rows[0][0], 16)
        yield [
            text[: match.start(1)] + hex(int(match[1], 16) - start) if (match := TARGET.search(text)) else text
            for _, text in rows
        ]


def through(run, text, *notations):
    for notation in notations:
        result = run("convert", "--to", notation, "-", stdin=text.encode())
        assert result.status == 0, result.err
        text = result.out
    return text


def rows_of(text):
    return [Row(text, int(high + low, 16), int(address, 16)) for _, address, text, low, high in ROW.findall(text)]


def spaced(texts):
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("chip", LISTINGS)
def test_a_conversion_changes_only_what_was_edited(run, chip):
    kernels = [rows for name in LISTINGS[chip] for rows in kernels_in(name)]
    cases, typed_accesses = [], []
    for seed in range(32):
        chance = random.Random(seed)
        rows = linked(kernels[seed % len(kernels)])
        for _ in range(chance.randint(1, 6)):
            edit(rows, chance)
        text = through(run, listing(chip, rows), chance.choice(NOTATIONS), "hex")
        cases.append((seed, rows, rows_of(text)))
        assert not re.search("stale-encoding|undefined-label", run("check", "-", stdin=text.encode()).out), seed
    judged = disassembled(chip, [[row.word for row in written] for _, _, written in cases])
    for (seed, rows, written), texts in zip(cases, judged, strict=True):
        assert spaced(texts) == spaced(intended(rows)), seed
        for index, (row, result) in enumerate(zip(rows, written, strict=True)):
            assert result.address == index * 16, seed
            assert "`" in result.text or spaced([result.text]) == spaced([texts[index]]), seed
            assert result.word & SCHEDULE == (row.word or NEW_CODE_BITS) & SCHEDULE, seed
            if row.word and not row.target and "RET" not in row.text:
                assert (result.word ^ row.word) & ~row.edited == 0, (seed, row.text)
            elif "LDG" in row.text:
                compiled = next(each.word for each in rows if each.word and ACCESS.search(each.text))
                typed_accesses.append([word | SHOWS_DESCRIPTOR for word in (result.word, compiled)])
    assert bool(typed_accesses) == (chip == "sm_86")
    for ours, compilers in disassembled(chip, typed_accesses) if typed_accesses else ():
        assert re.search(r"desc\[\w+\]", ours)[0] in compilers


@pytest.mark.parametrize("chip", LISTINGS)
def test_a_certain_fix_only_adds_waits_and_stalls(run, chip, tmp_path):
    kernels, path = list(kernels_in(LISTINGS[chip][0])), tmp_path / "k.sass"
    cases = []
    for seed in range(12):
        chance = random.Random(seed)
        rows = linked(kernels[seed % len(kernels)])
        for row in chance.sample(rows, len(rows) // 3):
            row.word &= ~(63 << 116)
            if row.word >> 105 & 15 and chance.random() < 0.5:
                row.word = row.word & ~(15 << 105) | 1 << 105
        edit(rows, chance)
        notation = NOTATIONS[seed % len(NOTATIONS)]
        # A dump is fixed as it is, with its stale words and addresses.
        path.write_text(through(run, listing(chip, rows), *[notation] * (notation != "hex")))
        before = rows_of(through(run, path.read_text(), "hex"))
        run("check", "--fix", path)
        cases.append((seed, rows, before, rows_of(through(run, path.read_text(), "hex"))))
    judged = disassembled(chip, [[row.word for row in after] for *_, after in cases])
    for (seed, rows, before, after), texts in zip(cases, judged, strict=True):
        assert spaced(texts) == spaced(intended(rows)), seed
        pairs = [(old.word, new.word) for old, new in zip(before, after, strict=True) if old.word != new.word]
        assert pairs, seed
        for old, new in pairs:
            assert (old ^ new) & ~(63 << 116 | 31 << 105) == 0, seed
            assert old & 63 << 116 & ~new == 0, seed
            assert new >> 105 & 15 >= old >> 105 & 15, seed
