from itertools import pairwise

import pytest

from tests.marked import DATA, check, open_document


def test_load_is_read_before_its_barrier_is_waited_for():
    (finding,) = check("""
        [B------:R-:W3:-:S02]  LDS.64 R6, [R4] ;
        [B-1----:R-:W-:-:S05]  FADD R0, R7, R3 ;
        //                              ^^ error: missing-wait
    """)
    assert finding.message == "R7 is read before LDS.64 on line 1 has written it: wait for barrier 3."
    assert finding.help == "add barrier 3 to this line's wait mask: B-1-3--"
    assert finding.related[0].span == (0, 30, 32)


def test_a_wait_on_the_reader_or_before_it_counts():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W1:-:S02]  S2R R7, SR_TID.X ;
        [B0-----:R-:W-:-:S02]  @P0 MOV R1, R2 ;
        [B-1----:R-:W-:-:S05]  IADD3 R0, R6, R7, RZ ;
    """)


def test_an_instruction_does_not_wait_for_itself():
    check("""
        [B0-----:R-:W0:-:S02]  LDS R6, [R6] ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


def test_a_wait_for_the_read_barrier_is_not_enough():
    check("""
        [B------:R1:W0:-:S02]  LDS R6, [R4] ;
        [B-1----:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


def test_one_forgotten_wait_is_one_finding():
    check("""
        [B------:R-:W2:-:S02]  LDG.E R2, desc[UR4][R8.64] ;
        [B------:R-:W2:-:S02]  LDG.E R3, desc[UR4][R10.64] ;
        [B------:R-:W-:-:S05]  FADD R0, R2, R3 ;
        //                              ^^ error: missing-wait
        [B------:R-:W-:-:S05]  FMUL R1, R3, R2 ;
    """)


def test_two_barriers_are_two_findings_with_one_remedy():
    findings = check("""
        [B------:R-:W0:-:S02]  LDG.E R2, desc[UR4][R8.64] ;
        [B------:R-:W1:-:S02]  LDG.E R3, desc[UR4][R10.64] ;
        [B------:R-:W-:-:S05]  FADD R0, R2, R3 ;
        //                              ^^ error: missing-wait
        //                                  ^^ error: missing-wait
    """)
    assert all(finding.help.endswith("B01----") for finding in findings)


def test_the_upper_half_of_an_address_is_read():
    check("""
        [B------:R-:W0:-:S02]  LDS R5, [R0] ;
        [B------:R-:W1:-:S02]  LDG.E R2, desc[UR4][R4.64] ;
        //                                         ^^ error: missing-wait
    """)


def test_predicates_and_uniform_registers_are_followed():
    check("""
        [B------:R-:W0:-:S02]  SHFL.DOWN P1, R2, R0, 0x1, 0x1f ;
        [B------:R-:W1:-:S02]  S2UR UR4, SR_CTAID.X ;
        [B------:R-:W-:-:S02]  @P1 MOV R3, R4 ;
        //                     ^^^ error: missing-wait
        [B------:R-:W-:-:S02]  MOV R3, UR4 ;
        //                             ^^^ error: missing-wait
    """)


def test_a_path_that_skips_the_wait_is_named():
    (finding,) = check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  @P0 BRA `(.L_join) ;
        [B0-----:R-:W-:-:S02]  NOP ;
        .L_join:
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)
    assert "on line 1 has written it, when the branch on line 2 is taken: wait" in finding.message
    assert [related.span.line for related in finding.related] == [0, 1]


@pytest.mark.parametrize("leave", ["EXIT", "BRA `(.L_out)", "RET.ABS.NODEC R20 0x0"])
def test_code_behind_an_unconditional_transfer_is_not_reached_from_it(leave):
    check(f"""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  {leave} ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        .L_out:
        [B------:R-:W-:-:S05]  EXIT ;
    """)


@pytest.mark.parametrize("leave", ["@P0 EXIT", "EXIT P0", "BRA P1, `(.L_out)", "BRA.DIV UR4, `(.L_out)"])
def test_a_conditional_transfer_also_falls_through(leave):
    check(f"""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  {leave} ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
        .L_out:
        [B------:R-:W-:-:S05]  EXIT ;
    """)


@pytest.mark.parametrize("target", ["`(.L_top)", ".L_top", "0x100"])
def test_a_load_from_the_last_iteration(target):
    check(f"""
        .L_top:
        [B------:R-:W-:-:S05]  /*0100*/ FADD R0, R0, R6 ;
        //                                           ^^ error: missing-wait
        [B------:R-:W0:-:S02]  /*0110*/ LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  /*0120*/ @P0 BRA {target} ;
    """)


def test_an_indirect_branch_reaches_its_annotated_targets():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  BRX R2 -0x20 (*"BRANCH_TARGETS .L_a,.L_b"*);
        .L_a:
        [B0-----:R-:W-:-:S05]  EXIT ;
        .L_b:
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


def test_a_pending_write_enters_a_callee_and_outlives_one_that_does_not_wait():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W1:-:S02]  LDG.E R7, desc[UR4][R4.64] ;
        [B------:R-:W2:-:S02]  S2R R8, SR_TID.X ;
        [B------:R-:W-:-:S05]  CALL.REL.NOINC `(helper) ;
        [B------:R-:W-:-:S05]  IADD3 R0, R7, R8, RZ ;
        //                                   ^^ error: missing-wait
        [B------:R-:W-:-:S05]  EXIT ;
        helper:
        [B-1----:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
        [B------:R-:W-:-:S05]  RET.ABS.NODEC R20 0x0 ;
    """)


def test_a_callees_pending_write_returns_and_another_callers_does_not():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  CALL.REL.NOINC `(helper) ;
        [B0-----:R-:W-:-:S05]  CALL.REL.NOINC `(helper) ;
        [B------:R-:W-:-:S05]  IADD3 R0, R6, R8, RZ ;
        //                                   ^^ error: missing-wait
        [B------:R-:W-:-:S05]  EXIT ;
        helper:
        [B-1----:R-:W1:-:S02]  S2R R8, SR_TID.X ;
        [B------:R-:W-:-:S05]  RET.ABS.NODEC R20 0x0 ;
    """)


def test_a_call_that_never_returns_is_a_jump():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  CALL.REL.NOINC `(.L_out) ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        .L_out:
        [B------:R-:W-:-:S05]  EXIT ;
    """)


def test_a_reconvergence_does_not_wait():
    check("""
        [B------:R-:W-:-:S05]  BSSY B0, `(.L_after) ;
        [B------:R-:W-:-:S05]  @P0 BRA `(.L_join) ;
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        .L_join:
        [B------:R-:W-:-:S05]  BSYNC B0 ;
        .L_after:
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


def test_a_guard_still_counts_when_that_of_the_branch_around_it_changes():
    check("""
        [B------:R-:W-:-:S05]  @P0 EXIT ;
        [B------:R-:W0:-:S02]  @P1 LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  ISETP.GE.AND P0, PT, R1, R2, PT ;
        [B------:R-:W-:-:S05]  @!P1 MOV R0, R6 ;
    """)


def test_on_ampere_the_hidden_descriptor_is_read():
    source = """
        R2UR UR6, R0 ;        /* 0x00000000000673c2 */ /* 0x000e2400000e0000 */
        LDG.E R2, [R2.64] ;   /* 0x0000000602027981 */ /* 0x000ea8000c1e1900 */
    //  ^^^ error: missing-wait
    """
    check(source, arch="sm_86")


@pytest.mark.parametrize("load", ["LDGSTS.E [R0], desc[UR4][R2.64], P0", "LDG.E R0, desc[UR4][R2.64], P0"])
def test_the_predicate_that_enables_a_load_is_only_a_source(load):
    check(f"""
        [B------:R-:W0:-:S01]  {load} ;
        [B------:R-:W-:-:S01]  SEL R4, R5, R6, P0 ;
    """)


def test_opposite_guards_exclude_each_other_until_the_predicate_changes():
    check("""
        [B------:R-:W0:-:S02]  @P0 LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  @!P0 MOV R0, R6 ;
        [B------:R-:W-:Y:S13]  ISETP.GE.AND P0, PT, R1, R2, PT ;
        [B------:R-:W-:-:S05]  @!P0 MOV R0, R6 ;
        //                                  ^^ error: missing-wait
    """)


def test_a_branch_on_the_same_guard_leaves_a_path_on_which_the_load_did_not_run():
    check("""
        [B------:R-:W0:-:S02]  @P0 LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  @P0 EXIT ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
    """)


def test_a_guarded_write_does_not_end_a_pending_one():
    check("""
        [B------:R-:W0:-:S02]  @!P0 LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  @P0 MOV R6, RZ ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


def test_a_wait_covers_earlier_results_of_an_in_order_unit_only():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W2:-:S02]  LDG.E R8, desc[UR4][R4.64] ;
        [B------:R-:W1:-:S02]  LDS R7, [R4+0x4] ;
        [B------:R-:W3:-:S02]  LDG.E R9, desc[UR4][R4.64] ;
        [B-1-3--:R-:W-:-:S05]  IADD3 R0, R6, R8, RZ ;
        //                                   ^^ error: missing-wait
    """)


def test_depbar_waits():
    check("""
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        [B------:R-:W4:-:S02]  S2R R7, SR_TID.X ;
        [B------:R-:W-:-:S04]  DEPBAR.LE SB0, 0x0, {4} ;
        [B------:R-:W-:-:S05]  IADD3 R0, R6, R7, RZ ;
    """)


def test_kernels_are_apart():
    check("""
        .section .text.a,"ax",@progbits
        [B------:R-:W0:-:S02]  LDS R6, [RZ] ;
        .section .text.b,"ax",@progbits
        [B------:R-:W-:-:S05]  MOV R6, RZ ;
    """)


@pytest.mark.parametrize(
    ("source", "spelling"),
    [
        ("--:-:3:-:2 LDS R6, [R4];\n02:-:-:-:5 MOV R0, R6;", ": 10"),
        ("LDS R6, [R4] &wr=0x3 ?trans2;\nMOV R0, R6 &req={1} ?trans5;", ": &req={3,1}"),
        ("[----:B------:R-:W3:-:S02] LDS R6, [R4];\n[----:B-1----:R-:W-:-:S05] MOV R0, R6;", ": B-1-3--"),
    ],
)
def test_the_remedy_is_in_the_notation_of_the_file(source, spelling):
    (finding,) = open_document(source).findings()
    assert finding.code == "missing-wait"
    assert finding.help.endswith(spelling)


@pytest.mark.parametrize("name", ["kernels.nvdisasm.sass", "kernels.cuobjdump.sass"])
def test_compiler_output_is_quiet_until_a_needed_wait_is_dropped(name):
    text = (DATA / name).read_text()
    document = open_document(text, None)
    notes = document.findings()
    assert [note.code for note in notes] == ["unchecked"] * ("cuobjdump" in name)  # it lists no jump targets
    planted = 0
    for region in document.frontend.regions():
        lines = document.frontend.function(region).instructions
        for writer, reader in pairwise(lines):
            barrier = writer.control.write_barrier
            written = {name for use in writer.decoded.writes for name in use.names}
            if barrier < 6 and written & {name for use in reader.decoded.reads for name in use.names}:
                high = reader.dumped >> 64
                edited = list(document.lines)
                edited[reader.number + 1] = f"/* {high & ~(1 << 52 + barrier):#018x} */"
                finding = next(f for f in open_document("\n" + "\n".join(edited), None).findings() if f not in notes)
                assert (finding.code, finding.span.line) == ("missing-wait", reader.number)
                assert finding.help.endswith(f"{high:#018x}")
                planted += 1
    assert planted >= 10


@pytest.mark.parametrize(("between", "findings"), [("NOP", 0), ("ISETP.GE.AND P0, PT, R1, R2, PT", 1)])
def test_two_branches_on_one_predicate_go_the_same_way_until_it_changes(between, findings):
    document = open_document(f"""
        [B------:R-:W-:-:S05]  @!P0 BRA `(.L_0) ;
        [B------:R-:W0:-:S02]  LDS R6, [R4] ;
        .L_0:
        [B------:R-:W-:Y:S13]  {between} ;
        [B------:R-:W-:-:S05]  @P0 EXIT ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
    """)
    assert [finding.code for finding in document.findings()] == ["missing-wait"] * findings


def test_a_generic_atomics_predicate_is_ready_with_its_read_barrier_and_its_value_is_not():
    # The first two lines are as nvcc schedules atomicXor on a generic 64-bit pointer.
    check("""
        [B------:R0:W5:-:S02]  ATOM.E.XOR.64.STRONG.GPU P0, R6, desc[UR6][R2.64+0x40], R4 ;
        [B0-----:R-:W-:-:S05]  @P0 EXIT ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        //                             ^^ error: missing-wait
    """)


@pytest.mark.parametrize("use", ["@!P0 MOV R0, R2", "@P0 EXIT ;\n[B------:R-:W-:-:S05] MOV R0, R2"])
def test_a_use_on_the_same_condition_as_the_wait(use):
    def codes(between):
        source = f"""
            [B------:R-:W0:-:S02]  LDS R2, [R4] ;
            [B------:R-:W-:-:S05]  @P0 BRA `(.L_skip) ;
            [B0-----:R-:W-:-:S05]  NOP ;
            .L_skip:
            [B------:R-:W-:Y:S13]  {between} ;
            [B------:R-:W-:-:S05]  {use} ;
        """
        return [finding.code for finding in open_document(source).findings()]

    assert codes("NOP") == []
    assert codes("ISETP.GE.AND P0, PT, R8, R9, PT") == ["missing-wait"]


@pytest.mark.parametrize(
    ("before", "is_ruled_out"),
    [
        (["ISETP.LT.AND P3, PT, R1, R2, P1"], True),
        (["FSETP.GT.AND P2, P3, R1, R2, P1"], True),
        (["ISETP.LT.AND P2, PT, R1, R2, P1", "ISETP.GT.AND P3, PT, R1, R3, P2"], True),
        (["@!P1 R2P PR, RZ, 0x78", "@P1 R2P PR, R8, 0x78"], True),
        (["ISETP.LT.OR P3, PT, R1, R2, P1"], False),
        (["ISETP.LT.AND P3, PT, R1, R2, !P1"], False),
        (["@P0 ISETP.LT.AND P3, PT, R1, R2, P1"], False),
        (["ISETP.LT.AND P3, P1, R1, R2, P1"], False),
        (["ISETP.LT.AND P3, PT, R1, R2, P1", "ISETP.GT.AND P1, PT, R1, R3, PT"], False),
        (["ISETP.LT.AND P3, PT, R1, R2, P1", "@P0 ISETP.GT.AND P3, PT, R1, R3, PT"], False),
        (["@P1 R2P PR, RZ, 0x78"], False),
        (["@!P1 R2P PR, R8, 0x78"], False),
        (["@!P1 R2P PR, RZ, 0x70"], False),
    ],
)
@pytest.mark.parametrize("guard", ["@P3", "@!P3"])
def test_a_load_has_not_run_where_what_its_guard_implies_is_false(before, is_ruled_out, guard):
    document = open_document(
        "".join(f"[B------:R-:W-:Y:S13]  {line} ;\n" for line in before)
        + f"""
        [B------:R-:W0:-:S02]  {guard} LDS R6, [R4] ;
        [B------:R-:W-:-:S05]  @P1 EXIT ;
        [B------:R-:W-:-:S05]  MOV R0, R6 ;
        """
    )
    expected = [] if is_ruled_out and guard == "@P3" else ["missing-wait"]
    assert [finding.code for finding in document.findings()] == expected
