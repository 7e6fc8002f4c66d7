import pytest

from tests.isa.amdgcn.marked import codes, only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx1100", "v_dual_mul_f32 v0, v1, v2 :: v_dual_mul_f32 v6, v4, v5", "v6", "one even and one odd"),
        ("gfx1100", "v_dual_mul_f32 v0, v1, v2 :: v_dual_mul_f32 v3, v4, v6", "v6", "different banks"),
        ("gfx1201", "v_dual_and_b32 v0, v1, v2 :: v_dual_mul_f32 v3, v4, v5", "v_dual_and_b32", "cannot be the first"),
        ("gfx1250", "v_dual_add_f64 v[0:1], 0, v[4:5] :: v_dual_mov_b32 v1, 0", "v1", "must be apart"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "illegal-pair", arch).message


def test_only_gfx12_can_read_one_register_for_both_halves():
    pair = "v_dual_sub_f32 v5, v5, v0 :: v_dual_sub_f32 v6, v6, v0"  # as Triton's LLVM compiles it for gfx1201
    assert (codes(pair, "gfx1201"), codes(pair, "gfx1100")) == ([], ["illegal-pair"])
