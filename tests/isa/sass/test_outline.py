import random

import pytest

from sass_lsp.isa.sass.syntax._scanner import possible_landmarks
from sass_lsp.isa.sass.syntax.outline import _classify
from tests.marked import open_document
from tools.fuzz import PIECES, seed_document

RECORD = "        /*0000*/ \t.byte\t0x04, 0x2f"
BEHIND_COMMENTS = [RECORD, RECORD.replace("f", "F"), "/*0000*/ .target sm_90", "/* b */ .section .text.b", "/*a*/ .L0:"]


def test_the_sieve_passes_over_code_and_data_alone():
    lines = ["", "  /*0000*/ NOP ; /* 0x0 */", "/*0010*/ .word\t0x1", "a:", "/*0020*/ NOP ; /* a", "/*/", RECORD]
    assert possible_landmarks([*lines, "\ud800", "\0 /*"]) == [3, 4, 5, 6, 7, 8]


def test_the_sieve_loses_no_landmark_of_a_damaged_listing():
    chance, seeds, lines = (
        random.Random(0),
        [*seed_document("examples/saxpy.cuobjdump.sass").lines, *BEHIND_COMMENTS],
        [],
    )
    for line in chance.choices(seeds, k=20_000):
        for _ in range(chance.randrange(4)):
            column = chance.randint(0, len(line))
            piece = chance.choice(("/*", "*/", "*", "/", chance.choice(PIECES).strip("\r\n")))
            line = line[:column] + piece + line[column + chance.choice((0, 0, 1, 200)) :]
        lines.append(line)
    landmarks = {number for number, line in enumerate(lines) if _classify(line)}
    assert len(landmarks) > 1000
    assert landmarks <= set(possible_landmarks(lines))


KERNELS = """\
.target sm_75
.section .text.a,"ax",@progbits
.sectioninfo @"SHI_REGISTERS=8"
--:-:0:-:2 S2R R0, SR_TID.X;
--:-:-:-:5 MOV R9, R0;
--:-:-:-:5 EXIT;
.section .text.b,"ax",@progbits
again:
--:-:-:-:5 MOV R20, RZ;
--:-:0:-:5 REDUX UR4, R20;
--:-:-:-:5 BRA `(again);""".splitlines()


def codes_in(lines):
    return sorted(finding.code for finding in open_document("\n".join(lines), arch=None).findings())


@pytest.mark.parametrize("number", range(len(KERNELS)))
@pytest.mark.parametrize(
    "commented",
    [
        "{} /* why\n because */",
        "/* why\n because */ {}",
        "/* why */ {}",
        "/*0000*/ {}",
        "/* see\n #3 */ {} /* and\n .section .text.c */",
        "# see src/*.cu\n{}\n# output in build*/",
    ],
)
def test_a_comment_beside_any_line_changes_no_finding(commented, number):
    lines = [*KERNELS[:number], commented.format(KERNELS[number]), *KERNELS[number + 1 :]]
    assert codes_in(lines) == ["missing-wait", "register-count", "unknown-mnemonic"]


def test_a_header_counts_while_its_comment_is_half_typed():
    lines = [*KERNELS[:6], f"{KERNELS[6]} /* todo", *KERNELS[7:]]
    assert codes_in(lines) == ["missing-wait", "register-count", "syntax-error", "unknown-mnemonic"]


@pytest.mark.parametrize("record", [RECORD, RECORD.replace("f", "F"), f"{RECORD} // count", f"{RECORD} /* count */"])
def test_an_annotated_record_still_gives_the_register_count(record):
    lines = [KERNELS[0], record, ".short 8", ".word index@(a)", ".word 0x8", KERNELS[1], KERNELS[8]]
    assert codes_in(lines) == ["register-count"]
