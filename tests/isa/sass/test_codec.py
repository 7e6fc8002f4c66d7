"""The expected words and texts are nvdisasm's: from its listings, or from running it here."""

import random
import re
from functools import partial

import pytest

from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.control.code import STALL_AND_YIELD, Control
from sass_lsp.isa.sass.encoding.decoded import names_of
from sass_lsp.isa.sass.encoding.form import OPCODE, REUSE
from sass_lsp.isa.sass.function import Setting
from sass_lsp.isa.sass.ide.explain import explain
from sass_lsp.isa.sass.lower import lower
from sass_lsp.isa.sass.syntax.statement import register_name
from tests.marked import DATA, EXAMPLES, open_document
from tools import chart
from tools.audit.differential import random_word_of
from tools.sass_solver.probe import disassemble, plain

CHIP = Chip.named("sm_90")
FORMS = [form for mnemonic in CHIP.table.mnemonics for form in CHIP.table.forms(mnemonic)]
nvdisasm = partial(disassemble, "sm_90a")

MOV_FORMS = [
    ("R1", "MOV_R_R", 0x202, 0, 1 << 32, ["R1"]),
    ("0x1", "MOV_R_I", 0x802, 0, 1 << 32, []),
    ("c[0x3][0x28]", "MOV_R_c[I][I]", 0xA02, 0, 3 << 54 | 0x28 // 4 << 40, []),
    ("cx[UR8][0x10]", "MOV_R_cx[UR][I]", 0xA02, 1, 8 << 32 | 0x10 // 4 << 40, ["UR8", "UR9"]),
    ("UR8", "MOV_R_UR", 0xC02, 1, 8 << 32, ["UR8"]),
]


@pytest.mark.parametrize("mask", [0xF, 0x3])
@pytest.mark.parametrize(("source", "key", "opcode", "bit_91", "source_bits", "reads"), MOV_FORMS)
def test_the_ten_forms_of_mov(source, key, opcode, bit_91, source_bits, reads, mask):
    text = f"@!P2 MOV R4, {source}" + ("" if mask == 0xF else f", {mask:#x}")
    word = opcode | 0xA << 12 | 4 << 16 | source_bits | mask << 72 | bit_91 << 91 | Control().bits
    assert nvdisasm([word]) == [(text, 0)]
    for explanation in (explain(text, CHIP), explain(hex(word), CHIP)):
        assert (explanation.text, explanation.key) == (text, key + "_I" * (mask != 0xF))
        assert (int(explanation.word, 16), explanation.reads, explanation.writes) == (word, ["P2", *reads], ["R4"])
        fields = {field.name: (str(field.bits), field.value) for field in explanation.fields}
        assert (fields["dst"], fields["mask"], fields["opcode"]) == (("16-23", 4), ("72-75", mask), ("0-11", opcode))


@pytest.mark.parametrize(
    ("typed", "printed", "key"),
    [
        ("mov r0,r1,15", "MOV R0, R1", "MOV_R_R"),
        ("IMAD.U32 R0, RZ, RZ, -1", "IMAD.MOV.U32 R0, RZ, RZ, -0x1", "IMAD_R_R_R_I"),
        ("[B------:R-:W-:-:S01] LDS.64 R6, [R1 - 8];", "LDS.64 R6, [R1+-0x8]", "LDS_R_RI"),
        ("FADD.RZ.FTZ R0, R1, 0.1", "FADD.FTZ.RZ R0, R1, 0.10000000149011611938", "FADD_R_R_FI"),
        ("FSEL R0, R1, INF, P0", "FSEL R0, R1, +INF , P0", "FSEL_R_R_FI_P"),
        ("LDG.E R2, desc[UR6][R2.64+0x0]", "LDG.E R2, desc[UR6][R2.64]", "LDG_R_desc[UR][R]"),
        ("S2R R0, sr_tid.x", "S2R R0, SR_TID.X", "S2R_R_SR"),
        ("BRA 0xe0", "BRA 0xe0", "BRA_I"),
    ],
)
def test_text_is_given_back_as_nvdisasm_prints_it(typed, printed, key):
    explanation = explain(typed, CHIP)
    assert (explanation.text, explanation.key, explanation.findings) == (printed, key, [])
    assert nvdisasm([int(explanation.word, 16)]) == [(printed, 0)]


def kernels(path):
    regions = open_document("\n" + path.read_text()).frontend.regions()
    return [lower(region.lines, region.start, Setting(CHIP)) for region in regions]


@pytest.mark.parametrize("name", ["kernels.nvdisasm.sass", "kernels.cuobjdump.sass"])
def test_compiled_text_encodes_to_the_compiled_words(name):
    pairs = [
        (kernel.encode(index), line.dumped)
        for kernel in kernels(DATA / name)
        for index, line in enumerate(kernel.instructions)
    ]
    assert len(pairs) > 300
    assert [ours for ours, _ in pairs] == [theirs for _, theirs in pairs]


@pytest.mark.parametrize("path", [EXAMPLES / "saxpy.cuasm", DATA / "saxpy.triton.sass", DATA / "saxpy.tokens.sass"])
def test_every_notation_spells_the_same_words(path):
    dumped = [line.dumped for kernel in kernels(EXAMPLES / "saxpy.cuobjdump.sass") for line in kernel.instructions]
    encoded = [kernel.encode(index) for kernel in kernels(path) for index in range(len(kernel.instructions))]
    assert encoded[:25] == dumped[:25]


def test_slots_are_those_of_the_life_range_chart():
    path = DATA / "kernels.chart.sass"
    lines = [line for kernel in kernels(path) for line in kernel.instructions]
    charted = list(chart.parse(path.read_text()))
    assert len(charted) > 250
    for line, (_, _, marks) in zip(lines, charted, strict=True):
        if line.statement.mnemonic.text != "CALL":  # the chart adds the calling convention
            ours = [set(names_of(uses)) for uses in (line.decoded.reads, line.decoded.writes)]
            assert ours == [{register_name(*register) for register in side} for side in marks], line.statement.name


@pytest.mark.parametrize(
    ("text", "reads", "writes"),
    [
        ("P2R R0, PR, RZ, 0x5", ["P0", "P2"], ["R0"]),
        ("R2P PR, R0, 0x42", ["R0"], ["P1", "P6"]),
        ("CALL.ABS.NOINC R2", ["R2", "R3"], []),
    ],
)
def test_slots_that_the_chart_does_not_show(text, reads, writes):
    explanation = explain(text, CHIP)
    assert (explanation.reads, explanation.writes) == (reads, writes)


def test_fields_account_for_every_set_bit_once():
    source = random.Random(1)
    for form in FORMS[::5]:
        explanation = explain(hex(random_word_of(form, source)), CHIP)
        if explanation.word:
            distinct = {field.bits: field.value for field in explanation.fields}
            assert sum(bits.place(value) for bits, value in distinct.items()) == int(explanation.word, 16)


def test_no_opcode_that_nvdisasm_prints_is_missing():
    words = [plain(OPCODE.place(opcode)) for opcode in range(1 << OPCODE.width)]
    printed = [(word, text[0]) for word, text in zip(words, nvdisasm(words), strict=True) if text]
    assert len(printed) > 600
    known = {(OPCODE.read(form.word), form.mnemonic) for form in FORMS}
    assert [text for word, text in printed if (OPCODE.read(word), re.match(r"\w+", text)[0]) not in known] == []


def test_a_stall_is_illegal_exactly_when_nvdisasm_refuses_it():
    fadd = int(explain("FADD R0, R1, R2", CHIP).word, 16)
    words = [REUSE.write(STALL_AND_YIELD.write(fadd, stall), reuse) for stall in range(32) for reuse in (0, 1)]
    assert [explain(hex(word), CHIP).text for word in words] == [text and text[0] for text in nvdisasm(words)]


def test_a_scattered_gather_reads_one_register_for_each_coordinate():
    """As nvdisasm's chart has it, for what ptxas -O1 makes of tex2Dgather."""
    explanation = explain("TLD4.SCR.G RZ, R2, R7, R3, 0x0, 0x58, 2D, 0x6", Chip.named("sm_75"))
    assert (explanation.reads, explanation.findings) == (["R7", "R3"], [])


def test_of_voltas_two_bits_for_one_reuse_flag_the_compilers_is_set():
    compiled = 0x140FE40000000000_00000015120C7221  # by ptxas 12.9
    text = "[B------:R-:W-:-:S02] FADD R12, R18.reuse, R21.reuse"
    assert int(explain(text, Chip.named("sm_70")).word, 16) == compiled
