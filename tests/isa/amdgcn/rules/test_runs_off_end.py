from tests.ordering import amdgcn, codes


def test_a_kernel_without_its_end():
    assert codes(amdgcn("s_nop 0").replace("s_endpgm", "v_mov_b32 v3, 0")) == ["runs-off-end"]


def test_a_trap_need_not_return():
    assert codes(amdgcn("s_nop 0").replace("s_endpgm", "s_trap 2")) == []
