import pytest

from tests.isa.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "s_nop 0x10001", "0x10001", "becomes 1"),
        ("gfx942", "v_ceil_f64 v[0:1], 0.1", "0.1", "upper half of a double"),
        ("gfx900", "image_load v[1:2], v0, s[0:7] dmask:0x13 unorm", "dmask:0x13", "19 becomes 3"),
    ],
)
def test_what_llvm_mc_takes_with_a_loss(arch, line, marked, words):
    assert words in only_finding(line, marked, "truncated-value", arch).message
