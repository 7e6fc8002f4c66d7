"""The expected words, texts and verdicts are LLVM's. Most are in tests/data/amdgcn."""

import re

import pytest

from sass_lsp.base.findings import Severity
from sass_lsp.isa.amdgcn.chips import FAMILIES, FAMILY_OF_CHIP, Chip, generation, version, wave_sizes
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.ide import descriptions
from sass_lsp.isa.amdgcn.ide.explain import explain
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.amdgcn.syntax.parser import LANGUAGE
from sass_lsp.workspace.document import Document
from tests.marked import DATA
from tools.audit.amdgcn_mutations import plant_in_listing
from tools.audit.tally import Tally

FOLDER = DATA / "amdgcn"
DUMPED = ("gfx942", "gfx1100", "gfx1201")
CHOSEN = [row.split("\t") for row in (FOLDER / "chosen.tsv").read_text().splitlines()]


@pytest.mark.parametrize("chip", FAMILIES)
def test_verdicts_and_words_are_llvm_mcs(chip):
    rows = [
        row.split("\t")[1:] for row in (FOLDER / "verdicts.tsv").read_text().splitlines() if row.startswith(f"{chip}\t")
    ]
    wrong = []
    for line, word in rows:
        explanation = explain(line, Chip(chip))
        is_refused = any(finding.severity is Severity.ERROR for finding in explanation.findings)
        if is_refused == bool(word) or (explanation.word and int(explanation.word, 16) != int(word, 16)):
            wrong.append(line)
    assert len(wrong) <= len(rows) // 100, wrong


@pytest.mark.parametrize(("chip", "line", "word"), CHOSEN)
def test_each_chosen_line_has_llvm_mcs_verdict_and_word(chip, line, word):
    decoded = decode(line, (), load_table(chip), wave_sizes(chip)[0])
    encoding = decoded.encoding
    assert (hex(encoding.word & ~encoding.unknown) if decoded.form else "") == word


@pytest.mark.parametrize(
    ("chip", "predefined"),
    [
        ("gfx90c", (9, 0, 12)),
        ("gfx9-generic", (9, 0, 0)),
        ("gfx9-4-generic", (9, 4, 0)),
        ("gfx10-1-generic", (10, 1, 0)),
        ("gfx10-3-generic", (10, 3, 0)),
        ("gfx11-generic", (11, 0, 3)),
        ("gfx12-generic", (12, 0, 0)),
    ],
)
def test_versions_are_what_llvm_mc_predefines(chip, predefined):
    assert version(chip) == predefined


def test_every_chip_has_its_familys_generation_and_a_table():
    for chip, family in FAMILY_OF_CHIP.items():
        assert (generation(chip), load_table(chip).chip) == (generation(family), family)


def test_a_generic_target_refuses_what_only_some_of_its_chips_have():
    source = '.amdgcn_target "amdgcn-amd-amdhsa--{}"\nv_cvt_f32_fp8 v9, v4\n'
    assert Document(source.format("gfx942"), Amdgcn()).findings() == []
    (finding,) = Document(source.format("gfx9-4-generic"), Amdgcn()).findings()
    assert finding.message.startswith("gfx9-4-generic has no instruction v_cvt_f32_fp8.")


def test_a_scalar_source_of_a_packed_operation_is_taken_as_amd_ships_it():
    explanation = explain("v_pk_fma_f32 v[8:9], v[4:5], s[12:13], v[6:7]", Chip("gfx1250"))
    assert (explanation.findings, explanation.reads[2:4]) == ([], ["s12", "s13"])


@pytest.mark.parametrize(
    ("chip", "line", "reads", "writes"),
    [
        ("gfx906", "v_add_co_u32 v1, s0, v2", ["s0", "v2", "exec_lo", "exec_hi"], ["v1", "vcc_lo", "vcc_hi"]),
        ("gfx1201", "s_barrier_signal_isfirst -1", ["scc"], ["scc"]),
        ("gfx1201", "s_barrier_signal_isfirst m0", ["m0", "scc"], ["scc"]),
        ("gfx1250", "ds_load_b128 v[254:257], v4", ["v4", "exec_lo"], ["v254", "v255"]),
    ],
)
def test_registers_that_the_text_does_not_show_as_they_are(chip, line, reads, writes):
    explanation = explain(line, Chip(chip))
    assert (explanation.reads, explanation.writes) == (reads, writes)


def test_a_ray_test_with_eight_children_writes_its_ray_and_not_its_descriptor():
    line = "image_bvh8_intersect_ray v[40:49], [v[2:3], v[6:7], v[20:22], v[30:32], v9], s[8:11]"
    numbers = (*range(40, 50), 20, 21, 22, 30, 31, 32)
    assert explain(line, Chip("gfx1201")).writes == [f"v{number}" for number in numbers]


@pytest.mark.parametrize(
    ("chip", "line", "word"),
    [
        ("gfx908", "v_readlane_b32_e32 s0, v1, 2", 0x10501D2890000),
        ("gfx1100", "v_writelane_b32_e32 v0, s1, 2", 0x10401D7610000),
        ("gfx900", "v_nop_e64", 0xD1400000),
        ("gfx942", "v_nop_sdwa", 0x7E0000F9),
        ("gfx900", "v_clrexcp_e64", 0xD1750000),
        ("gfx1201", "v_pipeflush_e64", 0xD59B0000),
        ("gfx1030", "v_nop_dpp row_shl:1", 0xFF0101007E0000FA),
        ("gfx1100", "v_cmp_eq_f32_dpp vcc_lo, v0, v1 row_shl:1", 0xFF0101007C2402FA),
        ("gfx1201", "v_cmpx_eq_f32_dpp v0, v1 dpp8:[7,6,5,4,3,2,1,0]", 0x53977007D2402E9),
    ],
)
def test_suffixes_that_llvm_mc_takes_and_never_prints(chip, line, word):
    explanation = explain(line, Chip(chip))
    assert (explanation.findings, int(explanation.word, 16)) == ([], word)


@pytest.mark.parametrize("chip", DUMPED)
def test_compiled_lines_encode_and_their_words_decode(chip):
    text = (FOLDER / f"lanes.{chip}.objdump.s").read_text()
    rows = dict(re.findall(r"^\t(\S.*?)\s*// \w+: ([0-9A-F ]*[0-9A-F])", text, re.MULTILINE))
    assert len(rows) > 100
    for line, dwords in rows.items():
        word = "0x" + "".join(reversed(dwords.lower().split()))
        explanation = explain(line, Chip(chip))
        assert (line, explanation.word) == (line, word)
        assert explain(explain(word, Chip(chip)).text, Chip(chip)).word == word
        assert explanation.text == line or "swizzle" in line
        assert sum(field.bits.mask for field in explanation.fields) == (1 << 4 * len(word[2:])) - 1


@pytest.mark.parametrize("path", sorted(FOLDER.glob("lanes*")), ids=lambda path: path.name)
def test_compiled_code_parses_is_quiet_and_is_known_by_its_words(path):
    tally, document, chip = Tally(), Document(path.read_text(), Amdgcn()), path.name.split(".")[1]
    tally.count_parse(LANGUAGE, path.read_text(), path.name)
    assert tally.share("lines parsed") == 1
    assert [finding.message for finding in document.findings() if "No chip is named" not in finding.message] == []
    assert document.chip_at(20)[0] == chip

    planted = plant_in_listing(lambda: path, chip, "test")
    assert planted.right["delete a wait: certain"] == planted.total["delete a wait: certain"] > 3


@pytest.mark.parametrize(
    ("line", "reads", "writes"),
    [
        ("s_add_i32 s0, s1, 4", ["s1"], ["s0", "scc"]),
        (
            "s_and_saveexec_b64 s[0:1], vcc",
            ["vcc_lo", "vcc_hi", "exec_lo", "exec_hi"],
            ["s0", "s1", "exec_lo", "exec_hi", "scc"],
        ),
        ("v_fmac_f32 v0, v1, s2", ["v0", "v1", "s2", "exec_lo", "exec_hi"], ["v0"]),
        ("v_add_co_u32 v0, vcc, v1, v2", ["v1", "v2", "exec_lo", "exec_hi"], ["v0", "vcc_lo", "vcc_hi"]),
        ("global_store_dwordx2 v0, a[2:3], s[4:5]", ["v0", "a2", "a3", "s4", "s5", "exec_lo", "exec_hi"], []),
    ],
)
def test_reads_and_writes_include_the_implicit_ones(line, reads, writes):
    explanation = explain(line, Chip("gfx942"))
    assert (explanation.reads, explanation.writes) == (reads, writes)


def test_every_mnemonic_is_described():
    names = {name for chip in FAMILY_OF_CHIP for name in load_table(chip).mnemonics}
    assert sorted(name for name in names if not descriptions.of_mnemonic(name)) == []
