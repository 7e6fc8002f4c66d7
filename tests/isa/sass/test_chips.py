"""Every chip's table against nvdisasm, run here. Volta needs an older nvdisasm, so the audit alone covers it."""

import random

import pytest

from sass_lsp.isa.sass.chips import CHIPS, FAMILIES, Chip, describe_families, family_of
from sass_lsp.isa.sass.ide.explain import explain
from tests.marked import DATA, check, finding_on, is_quiet
from tools.audit.differential import Differential, random_word_of
from tools.audit.shapes import audit_words
from tools.sass_solver.inherit import alike
from tools.sass_solver.probe import disassemble
from tools.vendor import VOLTA


@pytest.mark.parametrize("chip", [family for family in FAMILIES if family not in VOLTA])
def test_random_instructions_and_their_mutants_agree_with_nvdisasm(chip):
    differential = Differential(chip, seed="test")
    differential.instructions(count=1)
    tally = differential.tally
    assert min(tally.total.values()) > 200
    assert tally.misses.total() <= 3, tally.examples  # the corners under Limits in docs/dev/sass-tables.md


@pytest.mark.parametrize("path", sorted((DATA / "words").iterdir()), ids=lambda path: path.stem)
def test_each_shape_in_our_own_kernels_is_exact(path):
    tally = audit_words([int(word, 16) for word in path.read_text().split()], path.stem)
    assert tally.total["slots exact"] > 400
    assert not tally.misses, tally.examples


@pytest.mark.parametrize("chip", [chip for chip in CHIPS if chip != family_of(chip)])
def test_a_variant_prints_as_its_family_does(chip):
    table, source = Chip.named(chip).table, random.Random(chip)
    words = [random_word_of(form, source) for name in table.mnemonics for form in table.forms(name)]
    assert all(map(alike, disassemble(chip, words), disassemble(family_of(chip), words)))


@pytest.mark.parametrize(
    ("families", "words"),
    [
        (FAMILIES[3:], "sm_80 or later"),
        (FAMILIES[:8], "sm_70 to sm_89"),
        (["sm_90"], "sm_90"),
        (["sm_75", "sm_120", "sm_121"], "sm_75, sm_120 or sm_121"),
    ],
)
def test_runs_of_chips_are_named_briefly(families, words):
    assert describe_families(families, "or") == words


@pytest.mark.parametrize(
    ("arch", "instruction", "marked", "code", "words"),
    [
        ("sm_75", "LDGSTS.E [R0], [R2.64]", "LDGSTS", "unknown-mnemonic", "LDGSTS needs sm_80 or later"),
        ("sm_120", "HGMMA.64x8x16.F32 R24, gdesc[UR4], R24", "HGMMA", "unknown-mnemonic", "HGMMA needs sm_90:"),
        ("sm_100", "ULDC UR4, c[0x0][0x0]", "ULDC", "unknown-mnemonic", "Did you mean LDCU?"),
        ("sm_75", "HFMA2.BF16_V2 R4, R8, R2, R4", ".BF16_V2", "unknown-modifier", "it needs sm_80 or later"),
        ("sm_70", "MOV R0, UR4", "R0, UR4", "illegal-operands", "it needs sm_75 or later"),
        ("sm_100", "FADD R0, R1, c[0x0][0x0]", "R0, R1, c[0x0][0x0]", "illegal-operands", "it needs sm_70 to sm_90"),
        ("sm_90", "UMOV UR70, URZ", "UR70", "out-of-range", "it needs sm_100 or later"),
        ("sm_86", "FFMA R0, R1, c[0x0][0x0], c[0x0][0x4]", None, "illegal-operands", "room for one constant"),
        ("sm_86", "LOP3.LUT R0, |R1|, R2, R3, 0xc0, !PT", "|", "illegal-operands", "no bit for absolute value"),
        ("sm_90", "LDS R0, [UR4+R2]", None, "illegal-operands", "LDS R, [R+UR]"),
        ("sm_90", "HFMA2 R0, R1, 2, R2", None, "illegal-operands", "R, R, float, float, R"),
        ("sm_90", "MOV R0, 1.0", "1.0", "illegal-operands", "its bits are 0x3f800000"),
        ("sm_90", "LDG.E R0, [RZ.64+UR4]", "RZ", "illegal-operands", "that value is reserved"),
    ],
)
def test_what_a_chip_lacks_is_named(arch, instruction, marked, code, words):
    assert words in finding_on(instruction, marked or instruction.partition(" ")[2], code, arch).message


@pytest.mark.parametrize(
    ("instruction", "lost", "nearest"),
    [("DADD R0, R2, 0.1", "0.1", "0.1000000238"), ("FADD R0, R1, 16777217", "16777217", "16777216")],
)
def test_an_immediate_that_would_lose_bits(instruction, lost, nearest):
    assert f"becomes {nearest}" in finding_on(instruction, lost, "out-of-range").message


@pytest.mark.parametrize(
    "instruction", ["DADD R0, R2, 0.25", "DADD R0, R2, 0x3ff0000000000000", "FADD R0, R1, 0.1", "FMUL R0, R1, 1e30"]
)
def test_ordinary_rounding_loses_nothing(instruction):
    assert is_quiet(instruction)


def test_hex_does_not_excuse_an_instruction_of_another_chip():
    source = """
        LDGDEPBAR ;  /* 0x00000000000079af */
    //  ^^^^^^^^^ error: unknown-mnemonic
                     /* 0x000e220000000000 */
    """
    check(source, arch="sm_75")


def test_on_ampere_the_descriptor_comes_from_the_hex():
    chip, word = Chip.named("sm_86"), "0x000ea8000c1e19000000000602027981"
    assert explain(word, chip).reads == ["R2", "R3", "UR6", "UR7"]
    dumped = explain("LDG.E R2, [R2.64] ; /* 0x0000000602027981 */ /* 0x000ea8000c1e1900 */", chip)
    assert (dumped.word, dumped.reads) == (word, ["R2", "R3", "UR6", "UR7"])
    assert [field.value for field in dumped.fields if field.name == "descriptor"] == [6]
    bare = explain("LDG.E R2, [R2.64]", chip)
    assert bare.reads == ["R2", "R3"]
    assert any("only the hex shows" in text for _, text in bare.content.facts)


def test_a_nans_payload_comes_from_the_hex():
    chip = Chip.named("sm_90")
    dumped = explain("FSEL R70, R70, -QNAN , !P0 ; /* 0xffffffff46467808 */ /* 0x001fc80004000000 */", chip)
    assert dumped.word == "0x001fc80004000000ffffffff46467808"
    assert any("NaN's payload" in text for _, text in explain("FSEL R70, R70, -QNAN, !P0", chip).content.facts)


def test_a_load_as_ampere_spells_it_is_given_hoppers_spelling():
    assert "LDG.E R, desc[UR][R.64]" in finding_on("LDG.E R0, [R2.64]", ".64", "illegal-operands").help
