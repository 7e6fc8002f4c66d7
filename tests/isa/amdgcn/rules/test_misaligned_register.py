import pytest

from tests.isa.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx90a", "v_add_f64 v[1:2], v[2:3], v[4:5]", "v[1:2]", "multiple of 2"),
        ("gfx1201", "s_load_b128 s[2:5], s[0:1], 0", "s[2:5]", "multiple of 4"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "misaligned-register", arch).message
