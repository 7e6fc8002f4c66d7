"""The audit of check lines, which asks llvm-mc."""

import pytest

from tools import llvm
from tools.audit import amdgcn_check_lines
from tools.audit.amdgcn_check_lines import CONFIRMED, confirm, meets_target, plant

RUN = "; RUN: llc -mtriple=amdgcn -mcpu=fiji < %s | FileCheck %s\n"


@pytest.fixture
def path(llvm_mc, tmp_path, monkeypatch):
    monkeypatch.setattr(llvm, "prefix", lambda: llvm_mc.parent.parent)
    return tmp_path / "test.ll"


def test_llvm_mc_confirms_the_errors(path):
    lines = [
        *("z_endpgm", "s_clause 0x1", "s_waitcnt vmcnt(16)", "v_add_f32_e32 [[SUM:v[0-9]+]], v1, s2"),
        *("v_fma_f32 [[SUM]], s1, s2, {{v[0-9]+}}", "image_store v[2:3], v[0:1], s[0:7] dmask:0xf unorm{{$}}"),
    ]
    path.write_text(RUN + "".join(f"; CHECK: {line}\n" for line in (*lines, "s_endpgm")))
    tally = confirm(path)
    assert (tally.instructions, tally.right[CONFIRMED], tally.total[CONFIRMED]) == (7, 6, 6)
    assert meets_target(tally)


def test_an_error_on_a_line_that_llvm_mc_takes_fails_the_audit(path, monkeypatch):
    monkeypatch.setattr(amdgcn_check_lines, "_numbers_with_errors", lambda _: {1})
    path.write_text(RUN + "; CHECK: v_add_f32_e32 [[SUM:v[0-9]+]], s{{[0-9]+}}, v2\n")
    assert not meets_target(confirm(path))


def test_planted_faults_of_each_kind_are_found(path):
    path.write_text(RUN + "; CHECK: v_add_f32_e32 [[SUM:v[0-9]+]], s1, v2{{$}}\n" * 12)
    tally = plant(path, "a")
    assert {measure.partition(":")[0] for measure in tally.total} >= amdgcn_check_lines._CHANGES.keys()
    assert tally.right == tally.total


@pytest.mark.parametrize(
    ("wide", "narrow"),
    [
        ("image_store v[2:5], v[0:1], s[0:7] dmask:0x1 unorm", "image_store v2, v[0:1], s[0:7] dmask:0x1 unorm"),
        ("image_load v[0:4], v5, s[0:7] dmask:0xf unorm lwe", "image_load v[0:3], v5, s[0:7] dmask:0xf unorm lwe"),
    ],
)
def test_a_range_that_only_llc_prints_so_wide_is_no_finding(path, wide, narrow):
    assert [bool(answer.error) for answer in llvm.assemble("fiji", "", [wide, narrow])] == [True, False]
    path.write_text(f"{RUN}; CHECK: {wide}{{{{$}}}}\n")
    tally = confirm(path)
    assert (tally.instructions, tally.errors) == (1, 0)
