"""Most lines are passed over in bulk. The findings must be those of looking at each."""

import random

import pytest

from sass_lsp.isa.amdgcn.hazards import wait_states
from sass_lsp.isa.amdgcn.preprocess import texts
from sass_lsp.isa.amdgcn.syntax import outline
from sass_lsp.workspace.document import Document
from tests.isa.amdgcn.marked import codes
from tests.marked import open_document
from tools.fuzz import damage, seed_document

HAZARDOUS = [
    "v_cmp_eq_u32 vcc, v0, v1",
    "v_cmp_eq_u32 s[4:5], v0, v1",
    "v_cmpx_eq_u32 vcc, v0, v1",
    "v_readfirstlane_b32 s4, v0",
    "v_readlane_b32 s6, v0, s4",
    "v_cndmask_b32 v0, v1, v2, vcc",
    "v_div_fmas_f32 v0, v1, v2, v3",
    "v_mov_b32_dpp v1, v0 row_shl:1",
    "v_rcp_f32 v0, v1",
    "v_add_f32 v2, v0, v1",
    "v_mov_b32 v9, v8",
    "s_mov_b32 s9, s8",
    "s_nop 0",
    "global_load_dword v3, v2, s[4:5]",
    "global_store_dwordx4 v7, v[0:3], s[10:11]",
    "s_cbranch_scc1 top",
    "s_branch end",
]


def afresh(document):
    return Document("\n".join(document.lines), document.language).findings()


@pytest.mark.parametrize("name", ["lanes.gfx1201.s", "lanes.gfx942.objdump.s"])
def test_damaged_listings_are_judged_as_they_are_line_by_line(name, monkeypatch):
    document, chance = seed_document(f"tests/data/amdgcn/{name}"), random.Random(name)
    for _ in range(40):
        damage(document, chance)
        in_bulk = afresh(document)
        with monkeypatch.context() as patch:
            patch.setattr(texts, "scan", lambda *_: None)
            patch.setattr(outline, "possible_landmarks", lambda lines: range(len(lines)))
            assert afresh(document) == in_bulk
    assert in_bulk


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("v_start:\ns_branch v_start", []),
        ("v_start :\ns_branch v_start", []),
        ("v_x = 300\nv_mov_b32 v[v_x], 0", ["out-of-range"]),
        ("v_x \u00a0= 300\nv_mov_b32 v[v_x], 0", ["out-of-range"]),
        (".macro v_both\nv_mov_b32 v0, 0\n.endm\nv_both", []),
        ("v_mov_b32 v[.amdgcn.gfx_generation_number * 40], 0", ["out-of-range"]),
    ],
)
def test_what_only_looks_like_a_plain_instruction_is_not_passed_over(source, expected):
    assert codes(source) == expected


@pytest.mark.parametrize("chip", ["gfx900", "gfx942"])
def test_no_wait_state_is_missed_for_looking_only_near_its_causes(chip, monkeypatch):
    def everywhere(function, rows, parts):
        return (index for index, part in enumerate(parts) if part.firsts)

    chance = random.Random(chip)
    weights = [4 if line.startswith(("v_mov_b32 ", "s_mov")) else 1 for line in HAZARDOUS[:-1]] + [0.2]
    document = open_document("\n".join(["top:", *chance.choices(HAZARDOUS, weights, k=3000), "end:", "s_endpgm"]), chip)
    program = document.frontend.function(document.frontend.region_at(0))
    near = list(wait_states.shortfalls(program))
    monkeypatch.setattr(wait_states, "_origins", everywhere)
    assert near == list(wait_states.shortfalls(program))
    assert {short.needed for short in near} >= {4, 5}
