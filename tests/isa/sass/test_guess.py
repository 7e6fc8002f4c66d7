import re

import pytest

from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tests.marked import DATA, open_document


def verdict(*instructions):
    document = open_document("\n".join(f"[B------:R-:W-:Y:S15] {each} ;" for each in instructions), None)
    found = [(f.span.line, f.severity.label, f.code) for f in document.findings() if f.code != "unchecked"]
    return document.chip_at(0)[0], found


@pytest.mark.parametrize(
    ("instruction", "chip"),
    [("LDCU UR4, c[0x0][0x358]", "sm_120"), ("LDG.E.SYS R0, [R2]", "sm_75")],
)
def test_an_instruction_of_another_chip_is_no_error(instruction, chip):
    assert verdict(instruction) == (chip, [])


def test_what_is_wrong_on_every_chip_is_an_error():
    assert verdict("FDAD R0, R1, R2")[1] == [(0, "error", "unknown-mnemonic")]


def test_lines_that_no_one_chip_has_together_are_a_warning():
    assert [severity for _, severity, _ in verdict("LDCU UR4, c[0x0][0x358]", "ULDC UR5, c[0x0][0x0]")[1]] == [
        "warning"
    ]


def test_a_hazard_must_hold_on_every_chip_that_fits():
    fp64 = ("DFMA R2, R4, R6, R8", "MOV R0, R2")
    assert verdict(*fp64)[1] == []
    assert verdict(
        "LDCU UR4, c[0x0][0x358]", "IADD.64 R10, R12, R14", "QMMA.16832.F32.E4M3.E4M3 R20, R24, R28, R20", *fp64
    )[1] == [(4, "error", "missing-barrier")]


def test_a_dump_without_its_header_is_known_by_its_words():
    text = re.sub(r".*(sm_90|SM90).*", "", (DATA / "kernels.cuobjdump.sass").read_text())
    findings = Document(text, DEFAULT_LANGUAGE).findings()
    assert {finding.code for finding in findings if finding.severity.label != "hint"} == {"unchecked"}


def test_barriers_that_only_fit_maxas_are_read_so_and_the_file_says_it():
    findings = open_document("--:-:3:-:2 LDS R0, [R2];\n04:-:-:-:5 MOV R1, R0;").findings()
    assert [(finding.code, "maxas" in finding.message) for finding in findings] == [("unchecked", True)]
    settled = open_document("# sass-lsp: notation=turingas\n--:-:3:-:2 LDS R0, [R2];\n04:-:-:-:5 MOV R1, R0;")
    assert [finding.code for finding in settled.findings()] == ["missing-wait"]


def test_maxwell_is_known_by_its_mnemonics_but_not_by_one_slip():
    assert open_document("XMAD R0, R1, R2, RZ ;", None).chip_at(0) == ("sm_50", "guess")
    assert verdict("XMAD R0, R1, R2, RZ")[1] == [(0, "error", "unknown-mnemonic")]
