import pytest

from tests.isa.amdgcn.marked import only_finding


@pytest.mark.parametrize(
    ("arch", "line", "marked", "words"),
    [
        ("gfx942", "s_mov_b32 s102, 0", "s102", "the last is s101"),
        ("gfx942", "s_waitcnt lgkmcnt(16)", "lgkmcnt(16)", "up to 15"),
        ("gfx1030", "global_load_dword v0, v[0:1], off offset:2048", "offset:2048", "-2048 to 2047"),
        ("gfx942", "s_mov_b64 s[0:1], 0x123456789", "0x123456789", "32 bits"),
    ],
)
def test_what_llvm_mc_refuses(arch, line, marked, words):
    assert words in only_finding(line, marked, "out-of-range", arch).message
