"""Hover, definition, completion and fixes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sass_lsp.base.locations import Point
from sass_lsp.base.rules import INTERNAL_ERROR
from sass_lsp.ide.completion import complete
from sass_lsp.ide.hover import WIDTH, hover
from sass_lsp.ide.navigation import definition
from sass_lsp.isa.evergreen.check import Readings
from sass_lsp.isa.evergreen.ide import hover_content
from sass_lsp.isa.evergreen.language import Evergreen
from sass_lsp.workspace.document import Document
from tests.marked import DATA, at_cursor, open_document

CLAUSE = "ALU 9, @4, KC0[CB0:0-32], KC1[]\nALU clause starting at 4:\n"
BEFORE = CLAUSE + "MOV T1.W, T0.X,\nMULLO_INT * T2.Y, T0.X, T0.Y,\n"
DOT = "DOT4 T0.X (MASKED), T1.X, T2.X,\nDO$0T4 T0.Y, T1.Y, T2.Y,\n"
DOT += "DOT4 T0.Z (MASKED), T1.Z, T2.Z,\nDOT4 * T0.W (MASKED), T1.W, T2.W,"
CUBE = "CU$0BE T0.X, T1.Z, T1.Y,\nCUBE T0.Y, T1.Z, T1.X,\nCUBE T0.Z, T1.X, T1.Z,\nCUBE * T0.W, T1.Y, T1.Z,"


def shown(source, arch="redwood"):
    return " ".join(hover(*at_cursor(source, arch)).text.split())


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        (BEFORE + "CNDE_INT * T0.Y, P$0S, PV.W, 0.0,", ["slot T", "line 4: MULLO_INT", "also in T2.Y", "SRC0_SEL"]),
        (BEFORE + "CNDE_INT * T0.Y, PS, PV$0.W, 0.0,", ["slot W", "line 3: MOV", "also in T1.W"]),
        (
            BEFORE + "CN$0DE_INT * T0.Y, PS, PV.W, 0.0,",
            ["a == 0", "slot Y", "PS (T2.Y, line 4)", "writes T0.Y", "ALU_INST"],
        ),
        (BEFORE.replace("MULLO", "MUL$0LO"), ["slot T, of the group on lines 3 to 4", "reads it as PS"]),
        (
            "MOV * T0.X, lit$0eral.y,\n0(0.000000e+00), -1082130432(-1.000000e+00)",
            ["-1082130432", "0xbf800000", "-1.0000"],
        ),
        (CLAUSE + "ADD * T0.X, T1.X, T2.X, BS:V$0EC_021/SCL_122", ["slot X T1.X in cycle 0, T2.X in cycle 2"]),
        (CLAUSE + "SIN * T0.X, T1.X, BS:V$0EC_021/SCL_122", ["slot T T1.X in cycle 1"]),
        (CLAUSE + "MOV * T0.X, KC$00[2].Y,", ["constant 2 of buffer 0", "byte 0 of the arguments"]),
        (CLAUSE + "MOV * T0.X, KC$00[1].Z,", ["the local size in x"]),
        (DOT, ["lines 1 to 4: T0.Y = T1.X * T2.X + T1.Y * T2.Y + T1.Z * T2.Z + T1.W * T2.W"]),
        (DOT.replace("$0", "") + "\nMOV * T3.X, P$0V.X,", ["also in T0.Y"]),
        (CUBE, ["one operation on lines 1 to 4", "cube map"]),
        (CLAUSE + "LDS_RE$0AD_RET * OQAP, T0.X\nMOV * T1.X, OQAP,", ["line 4: MOV * T1.X, OQAP, pops"]),
        (CLAUSE + "LDS_READ_RET * OQAP, T0.X\nMOV * T1.X, OQ$0AP,", ["from line 3: LDS_READ_RET"]),
        ("PRED_S$0ETE_INT * ExecMask,PredicateBit (MASKED), T0.X, 0.0,", ["branch condition", "writes ExecMask"]),
        ("PRED_S$0ETE_INT * Pred,PredicateBit (MASKED), T0.X, 0.0,\nMOV * T0.X, 1, Pred_sel_one", ["from line 2 on"]),
        ("EX$0PORT T0.XY0_", ["reads T0.X, T0.Y", "the text does not show ARRAY_BASE"]),
    ],
)
def test_hover(source, parts):
    text = shown(source)
    assert [part for part in parts if part not in text] == [], text


def test_caymans_copies_are_one_operation():
    source = "SIN T0.X (MASKED), T1.X,\nS$0IN T0.Y, T1.X,\nSIN * T0.Z (MASKED), T1.X,"
    assert "lines 1 to 3, replicated because Cayman has no slot t: T0.Y = SIN(T1.X)" in shown(source, "cayman")


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (BEFORE + "ADD * T0.Y, P$0S, PV.W,", [(3, 0, 9)]),
        (BEFORE + "ADD * T0.Y, PS, P$0V.W,", [(2, 0, 3)]),
        (BEFORE + "ADD * T0.Y, PS, P$0V.X,", []),
        (BEFORE.replace("@4", "@$04"), [(1, 0, 25)]),
        ("k:\nJUMP @$02 POP:1\nPAD\nCF_END", [(3, 0, 6)]),
    ],
)
def test_definition(source, target):
    assert definition(*at_cursor(source, "redwood")) == target


def offered(source, arch="redwood"):
    return [item.text for item in complete(*at_cursor(source, arch))]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (BEFORE + "ADD * T0.X, PV.$0", ["PV.W"]),
        (BEFORE + "MOV T0.X, 1,\nADD * T0.Y, T1.X, -|PV.$0", ["PV.W"]),
        (CLAUSE + "ADD * T0.X, PV.$0", []),
        (BEFORE + "ADD * T5.$0", ["T5.X", "T5.Y", "T5.Z", "T5.W"]),
        (BEFORE + "ADD * T5.X, KC0[3].$0", ["KC0[3].X", "KC0[3].Y", "KC0[3].Z", "KC0[3].W"]),
        (BEFORE + "SIN * T5.X, PS, BS:$0", ["BS:VEC_021/SCL_122", "BS:VEC_120/SCL_212", "BS:VEC_102/SCL_221"]),
        (BEFORE + "MOV * T0.X, PS, ; $0", []),
    ],
)
def test_completion_behind_a_dot_or_colon(source, expected):
    assert offered(source) == expected


def test_sources_and_swizzles_by_position():
    assert offered(BEFORE + "ADD * T0.X, $0")[:3] == ["PV.W", "PS", "literal.x"]
    assert "BS:VEC_210" in offered(BEFORE + "ADD * T0.X, PS, PS, $0")


def test_mnemonics_are_the_chips_and_the_clauses():
    assert [name in offered(BEFORE + "$0") for name in ("BFE_INT", "MUL_INT24", "JUMP")] == [True, False, False]
    assert [name in offered("$0", "rv770") for name in ("BFE_INT", "JUMP")] == [False, True]


def test_completion_in_a_check_line():
    run = "; RUN: llc -mtriple=r600 -mcpu=redwood < %s | FileCheck %s\n; CHECK: ALU clause starting at 4:\n"
    assert offered(run + "; CHECK-NEXT: MOV * T0.Z, T1.X,\n; CHECK-NEXT: MOV * T0.X, PV.$0", None) == ["PV.Z"]
    assert offered(run + "; CHECK-NEXT: MOV * T0.Z, 1,\n; CHECK-NEXT: MOV * T{{[0-9]+}}.X, PV.$0", None) == ["PV.Z"]
    assert offered(run + "  %x = $0", None) == []


@pytest.mark.parametrize(
    "source",
    [
        "MOV T0.X, T1.X,\nMOV T0.Y, T2.X, ; remark\nMOV * T0.Z, T3.X,",
        "MOV T0.X, T1.X, BS:VEC_201\nMOV * T0.Y, T2.X, BS:VEC_210",
        "MOV T0.X, T3.Y,\nCNDE * T1.X, 0.0, 1.0, T2.X,",
        "ALU 3, @2, KC0[], KC1[]\nALU clause starting at 2:\nMOV * T0.X, T1.X,",
        "ALU clause starting at 2:\nMOV T0.X, T1.X,",
    ],
)
def test_a_fix_clears_its_finding_and_makes_no_new_one(source):
    document = open_document(source, "redwood")
    (finding,) = document.findings()
    for (line, start, end), text in finding.fix.edits:
        document.edit(Point(line, start), Point(line, end), text)
    assert document.findings() == []


def test_there_is_no_fix_where_no_swizzle_works():
    (finding,) = open_document("CNDE T0.X, T1.X, T2.X, T3.X,\nMOV * T0.Y, T4.X,", "redwood").findings()
    assert (finding.code, finding.fix) == ("read-port-conflict", None)


LISTING = "\n".join(
    line.partition(" ; ")[0].strip() for line in (DATA / "evergreen/redwood.s").read_text().splitlines()[:150]
)
PIECES = [
    "\n",
    "*",
    ",",
    ".",
    "|",
    "-",
    "[",
    "(",
    ";",
    "999",
    "PV.X",
    "PS",
    "OQAP",
    "k:\n",
    "@",
    "\0",
    "é",
    "",
    "",
    "_SAT",
]
PIECES += [
    "\nALU clause starting at 1:\n",
    "\nTEX 0 @2\n",
    "\n1(1), 2(2)\n",
    "\nRETURN\n",
    "\nVTX_READ_8 T0.X\n",
    " BS:",
]
EDITS = st.lists(
    st.tuples(st.integers(10, 150), st.integers(0, 45), st.integers(0, 8), st.sampled_from(PIECES)), max_size=8
)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(EDITS, st.sampled_from(["redwood", "cayman", None]))
def test_after_any_edits_the_findings_are_those_of_a_fresh_open_and_every_request_is_answered(edits, arch):
    document = open_document(LISTING, arch)
    for line, column, length, text in edits:
        document.edit(Point(line, column), Point(line, column + length), text)
        assert INTERNAL_ERROR not in [finding.code for finding in document.findings()]
        for point in (Point(line + down, across) for down in (0, 1) for across in range(0, 45, 4)):
            complete(document, point), definition(document, point)
            found = hover(document, point)
            assert found is None or max(map(len, found.text.split("\n"))) <= WIDTH
    assert document.findings() == open_document("\n" + "\n".join(document.lines), arch).findings()


def test_hover_from_one_clause_is_that_from_the_whole_function():
    document = Document((DATA / "saxpy.redwood.s").read_text(), Evergreen())
    points = [Point(line, column) for line, code in enumerate(document.lines) for column in range(0, len(code), 3)]
    shown = 0
    for point in points:
        (whole,) = Readings(document.frontend.region_at(point.line), None).likeliest
        place = hover_content.place_of(whole, point.line)
        part = place and hover_content.part_at(place.line, point)
        if part and part.kind not in ("label", "directive"):
            assert document.frontend.hover(point) == hover_content.part_content(place, part)
            shown += 1
    assert shown > 50
