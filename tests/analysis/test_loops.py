import pytest

from sass_lsp.analysis.liveness import register_pressure
from sass_lsp.analysis.loops import loops
from tests.analysis.graphs import function_with
from tests.marked import open_document


def shapes(graph):
    return [(loop.header, sorted(loop.blocks), loop.depth) for loop in loops(function_with(graph))]


def test_loops_nest():
    assert shapes([[1], [2], [2, 3], [1, 4], []]) == [(1, [1, 2, 3], 1), (2, [2], 2)]


def test_two_back_edges_to_one_header_are_one_loop():
    assert shapes([[1], [2, 3], [1], [1, 4], []]) == [(1, [1, 2, 3], 1)]


def test_a_cycle_with_two_entries_is_no_loop_and_nor_is_one_that_cannot_run():
    assert shapes([[1, 2], [2], [1, 3], [], [4]]) == []


def busiest_loops(function):
    """A new analysis, written once: each loop's first line, and the most registers that are live in it."""
    pressure, blocks = function.analysis(register_pressure), function.cfg.blocks
    return [
        (function.lines[blocks[loop.header].start], max(pressure[i] for n in loop.blocks for i in blocks[n].indices))
        for loop in function.analysis(loops)
    ]


SASS = """
MOV R0, RZ ;
top: IADD3 R0, R0, R1, RZ ;
@P0 BRA top ;
EXIT ;
"""
AMDGCN = """
v_mov_b32 v0, 0
top: v_add_u32 v0, v0, v1
s_cbranch_scc1 top
s_endpgm
"""
EVERGREEN = """
k:
LOOP_START_DX10 @3
ALU 0, @4, KC0[], KC1[]
END_LOOP @1
CF_END
ALU clause starting at 4:
ADD * T0.X, T0.X, T1.X,
"""


@pytest.mark.parametrize(
    ("source", "chip", "line"), [(SASS, "sm_90", 1), (AMDGCN, "gfx942", 1), (EVERGREEN, "redwood", 2)]
)
def test_a_new_analysis_serves_every_isa_with_no_line_under_isa(source, chip, line):
    frontend = open_document(source, chip).frontend
    assert frontend.function(frontend.region_at(line)).analysis(busiest_loops) == [(line, 2)]
