import random
import re

import pytest

from sass_lsp.base.findings import Severity
from sass_lsp.ide.fixes import apply
from sass_lsp.isa.sass.check import function_of
from sass_lsp.isa.sass.control.respell import respell
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tests.marked import DATA, EXAMPLES, open_document
from tools.audit.mutations import KINDS, Mutator


def fixed(source):
    document = open_document(source)
    (finding,) = document.findings()
    apply(document, finding.fix.edits)
    assert document.findings() == []
    return "\n".join(document.lines)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        # The wait comes straight after the load, which must then stall for two cycles.
        ("[B------:R-:W3:-:S01] LDS R6, [R4];\n[B-1----:R-:W-:-:S05] MOV R0, R6;", ("W3:-:S02", "[B-1-3--:")),
        ("--:-:3:-:1 LDS R6, [R4];\n02:-:-:-:5 MOV R0, R6;", ("--:-:3:-:2 LDS", "10:-:-:-:5 MOV")),
        ("LDS R6, [R4] &wr=0x3 ?trans1;\nMOV R0, R6 ?trans5;", ("&wr=0x3 ?trans2;", "R6 &req={3} ?trans5;")),
        ("LDS R6, [R4] ?trans2;\nMOV R0, R6 ?trans5;", ("[R4] &wr=0x0 ?trans2;", "&req={0} ?trans5")),
        # The reader waits for a barrier already, so that is the one which was forgotten.
        ("LDS R6, [R4] ?trans2;\nMOV R0, R6 &req={1} ?trans5;", ("[R4] &wr=0x1 ?trans2;", "&req={1} ?trans5")),
        ("[B------:R-:W-:-:S02] STS [R4], R0;\n[B------:R-:W-:-:S05] MOV R0, RZ;", (":R0:W-:", "[B0-----:")),
        ("[B------:R-:W-:-:S02] ISETP.GE.AND P0, PT, R0, R1, PT;\n[B------:R-:W-:-:S05] @P0 EXIT;", (":Y:S13",)),
        ("FADD R0, R1, R2 ?trans1;\nFADD R3, R0, R2 ?trans5;", ("R2 ?trans4;",)),
    ],
)
def test_a_fix_is_in_the_notation_of_the_file(before, after):
    text = fixed(before)
    assert [part for part in after if part not in text] == []


def test_a_long_stall_is_spread_so_that_reuse_need_not_yield():
    text = fixed("""
        [B------:R-:W-:-:S01]  ISETP.GE.AND P0, PT, R0, R1, PT ;
        [B------:R-:W-:-:S01]  FMUL R2, R4.reuse, R5 ;
        [B------:R-:W-:-:S01]  @P0 FMUL R3, R4, R5 ;
    """)
    assert re.findall(r":(.:S..)]", text) == ["-:S02", "-:S11", "-:S01"]


def test_a_new_barrier_is_not_one_that_a_depbar_counts():
    text = fixed("""
        [B------:R-:W-:-:S02]  DEPBAR.LE SB0, 0x1 ;
        [B------:R-:W-:-:S02]  S2R R0, SR_TID.X ;
        [B------:R-:W-:-:S02]  MOV R1, R0 ;
    """)
    assert ":W1:" in text


@pytest.mark.parametrize(
    "path",
    [DATA / "kernels.nvdisasm.sass", EXAMPLES / "saxpy.cuasm", DATA / "saxpy.triton.sass", DATA / "saxpy.tokens.sass"],
    ids=lambda path: path.name,
)
def test_certain_faults_are_found_and_each_fix_clears_its_finding_and_makes_no_new_one(path):
    original, applied = open_document("\n" + path.read_text()), 0
    for region in original.frontend.regions():
        kernel = function_of(region)
        mutator = Mutator(kernel, random.Random(region.start))
        for mutation in (each for kind in KINDS[:-1] * 2 for each in mutator.mutations(kind) if kernel.instructions):
            document = Document("\n".join(original.lines), DEFAULT_LANGUAGE, "sm_90")
            pairs = zip(kernel.instructions, mutation.function.instructions, strict=True)
            apply(document, [edit for old, new in pairs for edit in respell(old, new.control)])
            findings = [finding for finding in document.findings() if finding.severity <= Severity.WARNING]
            assert findings or not mutation.witness
            if finding := next((finding for finding in findings if finding.fix), None):
                before = {(each.code, each.span.line) for each in document.findings()}
                apply(document, finding.fix.edits)
                after = document.findings()
                assert finding.message not in [each.message for each in after if each.span.line == finding.span.line]
                assert {(each.code, each.span.line) for each in after} <= before
                applied += 1
    assert applied >= 10


@pytest.mark.parametrize(
    ("header", "barrier", "is_certain"),
    [
        ("", 2, False),
        ("", 0, True),
        ("# sass-lsp: notation=turingas", 2, True),
        ("# sass-lsp: notation=maxas", 2, True),
    ],
)
def test_a_fix_is_not_certain_in_a_code_that_could_be_maxass_or_turingass(header, barrier, is_certain):
    source = f"{header}\n--:-:{barrier}:-:2 LDS R0, [R2];\n--:-:-:-:5 MOV R1, R0;"
    (finding,) = open_document(source, "sm_75").findings()
    assert (finding.code, finding.fix.certain) == ("missing-wait", is_certain)
