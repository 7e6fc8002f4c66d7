import pytest

from sass_lsp.base.locations import Point
from sass_lsp.ide.navigation import definition, occurrences
from tests.marked import at_cursor, open_document


def defined(source, arch="sm_90"):
    document, point = at_cursor(source, arch)
    return [(line, document.lines[line][start:end]) for line, start, end in definition(document, point)]


def occurring(source, arch="sm_90"):
    return [(span.line, defines) for span, defines in occurrences(*at_cursor(source, arch))]


def test_a_branch_leads_to_its_label_in_the_same_kernel():
    source = ".section .text.a\n.L_top:\n.section .text.b\n  .L_top:\nBRA `(.L_$0top) ;"
    assert definition(*at_cursor(source)) == [(3, 2, 8)]


def test_a_branch_to_an_address_leads_to_the_instruction():
    assert defined("/*0000*/ NOP ;\n/*0010*/ EXIT ;\n/*0020*/ BRA 0x$010 ;") == [(1, "EXIT")]


def test_a_mnemonic_leads_nowhere():
    assert definition(*at_cursor("top:\nB$0RA top ;")) == []


def test_half_of_a_pair_leads_to_the_wide_write():
    assert defined("MOV R7, RZ ;\nLDS.64 R6, [R0] ;\nFADD R0, R$07, R1 ;") == [(1, "R6")]


def test_a_guarded_write_and_each_side_of_a_branch_all_reach():
    assert defined("""
        MOV R1, 0x0 ;
        MOV R1, 0x1 ;
        @P0 BRA `(.L_join) ;
        MOV R1, 0x2 ;
        @P1 MOV R1, 0x3 ;
        .L_join:
        MOV R2, R1$0 ;
    """) == [(1, "R1"), (3, "R1"), (4, "R1")]


def test_a_loop_brings_the_instructions_own_write_back():
    source = "MOV R0, RZ ;\ntop:\nIADD3 R0, $0R0, 0x1, RZ ;\n@P0 BRA top ;"
    assert defined(source) == [(0, "R0"), (2, "R0")]


def test_references_follow_the_value_and_not_the_name():
    assert occurring("""
        MOV R1, 0x1 ;
        MOV R2, R1 ;
        MOV R1, 0x2 ;
        MOV R3, $0R1 ;
        MOV R4, R1 ;
        MOV R1, 0x3 ;
        MOV R5, R1 ;
    """) == [(2, True), (3, False), (4, False)]


def test_a_value_from_before_a_fragment_has_only_reads():
    assert occurring("MOV R2, R1 ;\nMOV R3, $0R1 ;\nMOV R1, RZ ;\nMOV R4, R1 ;") == [(0, False), (1, False)]


def test_a_wait_leads_to_what_has_set_its_barrier_since_the_last_wait():
    assert defined("""
        [B------:R-:W2:-:S02]  LDS R1, [R0] ;
        [B--2---:R-:W2:-:S02]  LDS R2, [R1] ;
        [B------:R2:W3:-:S02]  LDS R3, [R0] ;
        [B--$023--:R-:W-:-:S02]  NOP ;
    """) == [(1, "W2"), (2, "R2")]


def test_a_barrier_leads_to_the_waits_up_to_the_first_that_drains_it():
    assert occurring("""
        [B------:R-:W$00:-:S02]  LDS R1, [R0] ;
        [B------:R-:W-:-:S02]  DEPBAR.LE SB0, 0x1 ;
        [B0-----:R-:W-:-:S02]  NOP ;
        [B0-----:R-:W-:-:S02]  NOP ;
    """) == [(0, True), (1, False), (2, False)]


def test_a_convergence_barrier():
    assert defined("BSSY B0, `(end) ;\nBSSY B1, `(end) ;\nBSYNC $0B0 ;\nend:\nEXIT ;") == [(0, "B0")]


def test_maxwell_is_navigated_without_a_table():
    source = """
        SSY `(.L_join) ;
        @P0 BRA `(.L_else) ;
        LDG.E.64 R4, [R2] ;
        SYNC ;
        .L_else:
        MOV32I R5, 0x1 ;
        SYNC ;
        .L_join:
        STG.E [R2], $0R5 ;
    """
    assert defined(source, "sm_52") == [(2, "R4"), (5, "R5")]


@pytest.mark.parametrize(("table", "arch"), [("<REGS>\n4-5 : x, y\n</REGS>", "sm_75"), ("# Kernel: k\n\n", None)])
def test_named_registers(table, arch):
    assert defined(f"{table}\n--:-:-:-:5 MOV y, RZ;\n--:-:-:-:5 MOV x, $0y;", arch) == [(3, "y")]


def test_evergreen_follows_registers_through_its_clauses():
    assert defined(
        """
        k:
        ALU 0, @4, KC0[], KC1[]
        TEX 0 @6
        MEM_RAT_CACHELESS STORE_RAW $0T0.X, T1.X, 1
        CF_END
        Fetch clause starting at 6:
        VTX_READ_32 T0.X, T0.X, 0, #1
        ALU clause starting at 4:
        MOV * T0.X, 1.0,
        """,
        "redwood",
    ) == [(6, "T0.X")]


def test_an_evergreen_group_reads_before_it_writes():
    source = "MOV * T0.X, 1.0,\nMOV T0.X, 0.0,\nMOV * T1.Y, $0T0.X,\nADD * T2.X, PV.Y, PV.Y,"
    assert defined(source, "redwood") == [(0, "T0.X")]
    assert occurring(source.replace("$0", "").replace("PV.Y,", "$0PV.Y,", 1), "redwood") == [
        (2, True),
        (3, False),
        (3, False),
    ]


def test_an_empty_file_has_nothing():
    assert occurrences(open_document(""), Point(0, 0)) == definition(open_document(""), Point(3, 0)) == []
