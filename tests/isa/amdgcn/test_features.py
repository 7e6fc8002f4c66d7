import pytest

from sass_lsp.base.locations import Point
from sass_lsp.ide.annotations import hints
from sass_lsp.ide.completion import complete, signatures
from sass_lsp.ide.hover import hover
from sass_lsp.ide.navigation import definition
from sass_lsp.ide.rename import rename
from sass_lsp.isa.amdgcn.ide.hover import content_at
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.def_use import HintKind
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language
from tests.marked import DATA, at_cursor, open_document

MACRO = ".set tile, 4\n.macro copy to\n  v_mov_b32 v[\\to], v[tile]\n.endm\n"


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("s_a$0dd_i32 s0, s1, 4", ["d = a + b", "SOP2, 4 bytes", "s0, scc (implicit)"]),
        (
            "v_ld$0exp_f32 v0, v1, v2",
            ["VOP3", "src0    VGPR, SGPR or inline constant; neg, abs", "clamp, omod; no op_sel"],
        ),
        ("v_mov_b32 v0, 0x3f$0c00000", ["1.5 as f32"]),
        (".set a, 3\nv_add_f64 v[a+1$0:a+2], 0, 0", ["v[4:5], vector register", "a = 3"]),
        ("a$0 = 1 + 2 << 3", ["a = 17"]),
        ("ds_read_b32 v0, v1 off$0set:4", ["bytes added", "0-15"]),
        ("ds_read_b32 v0, v1\nds_read_b32 v2, v1\ns_waitcnt lgk$0mcnt(1)", ["for     ds_read_b32 on line 1\n"]),
        (MACRO + "co$0py 7", ["v_mov_b32_e32 v7, v4"]),
        (MACRO.replace("v_mov", "v_m$0ov") + "copy 7", ["line 5: v_mov_b32_e32 v7, v4"]),
    ],
)
def test_hover(source, parts):
    text = hover(*at_cursor(source, "gfx942")).text
    assert [part for part in parts if part not in text] == []
    assert max(map(len, text.splitlines())) <= 72


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (MACRO + "co$0py 7", 1),
        (MACRO + "v_mov_b32 v0, v[ti$0le]", 0),
        (MACRO + "copy 7\nv_mov_b32 v0, v$07", 4),
        ("ds_read_b64 v[2:3], v0\ns_waitcnt lgkm$0cnt(0)", 0),
        ("s_nop 0\ns_cmp_eq_u32 s0, 0\ns_cbr$0anch_scc1 0", 1),
        ("s_branch $01\ns_nop 0\ns_endpgm", 2),
        ("1: s_nop 0\n1: s_nop 0\ns_branch 1$0b", 1),
    ],
)
def test_definition(source, line):
    assert [span.line for span in definition(*at_cursor(source, "gfx942"))] == [line]


@pytest.mark.parametrize(
    ("source", "offered", "left_out"),
    [
        (MACRO + "v_m$0", {"v_mov_b32", "copy"}, {"v_add_nc_u32"}),
        ("s_load_dwordx4 $0", {"s[4:7]"}, {"s[2:5]", "v0"}),
        ("global_load_dword v0, v[0:1], off $0", {"offset:", "sc0"}, {"glc"}),
        ("v_mov_b32 v0, v1 dst_sel:$0", {"WORD_1"}, {"v0"}),
        ("s_waitcnt $0", {"vmcnt(0)"}, {"v0"}),
        ("top:\ns_branch $0", {"top"}, {"s0"}),
        (MACRO + "v_mov_b32 v[$0", {"tile"}, {"v0"}),
    ],
)
def test_completion(source, offered, left_out):
    texts = {item.text for item in complete(*at_cursor(source, "gfx942"))}
    assert (offered - texts, left_out & texts) == (set(), set())


def test_signatures_narrow_to_the_encodings_that_fit():
    assert {each.head for each in signatures(*at_cursor("v_add_f32 v0, s0, $0", "gfx1100"))} == {
        "v_add_f32_e32",
        "v_add_f32_e64",
    }


def test_symbolic_registers_are_hinted_and_labels_renamed():
    document = open_document(".set a, 2\nv_add_f64 v[a:a+1], 0, 0", "gfx942")
    assert [hint.text for hint in hints(document, document.frontend.region_at(0), range(2), [HintKind.VALUE])] == [
        "= v[2:3]"
    ]
    edits = rename(*at_cursor("to$0p: ; top\ns_branch top", "gfx942"), "loop")
    assert [edit.span for edit in edits] == [(0, 0, 3), (1, 9, 12)]


def test_the_outline_has_macros_functions_and_descriptors():
    document = open_document(
        MACRO + ".type k,@function\nk:\nloop:\ns_endpgm\n.amdhsa_kernel k\n.end_amdhsa_kernel", "gfx942"
    )
    assert [(each.kind.name, len(each.labels)) for each in document.frontend.sections()] == [
        ("MACRO", 0),
        ("KERNEL", 1),
        ("DATA", 0),
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_it_is_recognised_with_any_line_ending(ending):
    assert choose_language(f"; a kernel{ending}s_endpgm{ending}").id == "amdgcn"


def test_hover_from_an_excerpt_is_that_from_the_whole_file():
    text = (DATA / "amdgcn" / "macros.s").read_text()
    document = Document(text, Amdgcn(), "gfx942", path=DATA / "amdgcn" / "macros.s")
    whole = document.frontend.function(document.frontend.region_at(0))
    points = [Point(line, column) for line, code in enumerate(document.lines) for column in range(0, len(code), 3)]
    cards = [document.frontend.hover(point) for point in points]
    assert cards == [content_at(whole, point) for point in points]
    assert sum(map(bool, cards)) > 50
