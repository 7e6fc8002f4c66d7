"""Code is checked, or the file says that it was skipped."""

import re
import textwrap

import pytest

from tests.marked import DATA, EXAMPLES, check, open_document

DUMPS = [EXAMPLES / "saxpy.cuobjdump.sass", EXAMPLES / "saxpy.nvdisasm.sass"]


def codes(text):
    return {finding.code for finding in open_document(text, None).findings()}


def test_a_line_without_a_control_code_may_hold_the_wait():
    (finding,) = check("""
        [B------:R-:W0:-:S01]  LDS R0, [R1] ;
                               NOP ;
        //                     ^^^ warning: skipped-code
        [B------:R-:W-:-:S01]  MOV R2, R0 ;
                               NOP ;
    """)
    assert "2 instructions are not checked" in finding.message


def test_a_chip_without_a_table_is_told_once_for_all_its_kernels():
    kernels = "".join(f".section .text.{name}\n[B------:R-:W-:-:S01] EXIT ;\n" for name in "abc")
    verdict = open_document(f".target sm_99\n{kernels}", None).verdict()
    (finding,) = verdict.findings
    assert re.match(r"sm_99 is not a known chip\. Known chips: sm_70, .* 3 instructions are not", finding.message)
    assert verdict.coverage == (3, 0, 3)


@pytest.mark.parametrize("path", [*DUMPS, DATA / "kernels.cuobjdump.sass", DATA / "kernels.nvdisasm.sass"])
def test_all_of_a_compiled_listing_is_checked(path):
    text = path.read_text()
    verdict = open_document(text, None).verdict()
    kernels = len(re.findall(r"Function :|\.section\s+\.text\.", text))
    assert verdict.coverage == (kernels, len(re.findall(r";\s*(?:\(\*.*\*\)\s*)?/\* 0x", text)), 0)
    assert "skipped-code" not in codes(text)


@pytest.mark.parametrize("path", DUMPS)
def test_a_dump_that_is_cut_off_anywhere_before_its_last_exit(path):
    lines = path.read_text().splitlines()
    first = next(number for number, line in enumerate(lines) if re.search(r"Function :|\.section\s+\.text\.", line))
    last = max(number for number, line in enumerate(lines) if " EXIT" in line)
    for end in range(first + 1, last + 2):
        assert "skipped-code" in codes("\n".join(lines[:end])), end


@pytest.mark.parametrize("path", DUMPS)
@pytest.mark.parametrize("width", range(60, 125, 4))
def test_a_wrapped_dump_with_a_missing_wait_does_not_pass(path, width):
    lines = path.read_text().replace("0x004fca000800000b", "0x000fca000800000b").splitlines()
    at_blanks = (part for line in lines for part in textwrap.wrap(line, width, expand_tabs=False))
    anywhere = (line[start : start + width] for line in lines for start in range(0, len(line), width))
    for wrapped in (at_blanks, anywhere):
        assert codes("\n".join(wrapped)) & {"skipped-code", "syntax-error", "missing-wait"}


@pytest.mark.parametrize("blank", ["\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}"])
def test_a_dump_with_no_break_spaces_is_read_like_any_other(blank):
    faulty = DUMPS[0].read_text().replace("0x004fca000800000b", "0x000fca000800000b")
    assert codes(faulty.replace(" ", blank)) == {"missing-wait"}


@pytest.mark.parametrize("typed", [".sectoin .text.k", ".taget sm_90", '.include "more.cuasm"', ".FADD R0, R1, R2 ;"])
def test_a_directive_that_hides_something(typed):
    assert "skipped-code" in codes(f"{typed}\n[B------:R-:W-:-:S01] EXIT ;")


@pytest.mark.parametrize(
    "hidden", [".dword 0x0000000000017210, 0x000fca0007ffe0ff", "[B------:R-:W-:-:S05] BRX R4 -0x20 ;"]
)
def test_code_that_runs_into_words_or_jumps_to_no_named_place_is_not_clean(hidden):
    load, end = "[B------:R-:W0:-:S02] S2R R0, SR_TID.X ;", "[B------:R-:W-:-:S05] EXIT ;"
    assert "skipped-code" in codes(f".target sm_75\n.section .text.k\nk:\n{load}\n{hidden}\n{end}")


@pytest.mark.parametrize("comment", ["", "/*read in full*/"])
def test_an_address_behind_a_code_in_colons_is_where_a_branch_lands(comment):
    source = """
        --:-:1:-:2 /*0000*/ LDS R0, [R1] ;
        --:-:-:-:5 /*0010*/ BRA 0x30 ;
        --:-:-:-:5 /*0030*/ FADD R2, R0, R0 ;
        02:-:-:-:5 /*0040*/ EXIT ;
    """
    assert [finding.code for finding in open_document(source.replace(";", f"; {comment}")).findings()] == [
        "missing-wait"
    ]


def test_a_kernel_that_starts_with_words_is_not_clean():
    words = ".dword 0x0000000000017210, 0x000fca0007ffe0ff\n" * 2
    assert "skipped-code" in codes(f".target sm_75\n.section .text.k\nk:\n{words}[B------:R-:W-:-:S05] EXIT ;")


def test_a_broken_line_in_a_data_section_is_no_code_that_runs_into_data():
    assert codes('.section .nv.info,"",@"SHT_CUDA_INFO"\n.L_1: # x\n/*0000*/ .byte 0x04, 0x17') == {"syntax-error"}


@pytest.mark.parametrize(("end", "code"), [("EXIT ,, ;", "syntax-error"), ("EXTI ;", "unknown-mnemonic")])
@pytest.mark.parametrize("behind", ["", ".word 0x0"])
def test_a_mistyped_line_may_be_the_end_of_the_code(end, code, behind):
    lines = (f"[B------:R-:W-:-:S05] /*00{number}0*/ {text}" for number, text in enumerate(["MOV R0, RZ ;", end]))
    assert codes("\n".join([".target sm_90", ".section .text.k", *lines, behind])) == {code}
