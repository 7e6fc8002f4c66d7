import pytest

from tests.isa.amdgcn.marked import codes


def kernel(body, *fields):
    return "\n".join(
        ["k:", body, "s_endpgm", ".amdhsa_kernel k", *fields, ".amdhsa_next_free_vgpr 8", ".end_amdhsa_kernel"]
    )


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("s_mov_b32 s9, s1", ".amdhsa_user_sgpr_kernarg_segment_ptr 1"),
        ("s_mov_b32 s9, s1", ".amdhsa_system_sgpr_workgroup_id_y 1"),
        ("v_mov_b32 v4, v1", ".amdhsa_system_vgpr_workitem_id 1"),
    ],
)
def test_the_descriptor_says_what_is_set(line, field):
    assert codes(kernel(line), "gfx906") == ["unwritten-register"]
    assert codes(kernel(line, field), "gfx906") == []


def test_m0_limits_lds_only_on_gfx8():
    assert codes(kernel("ds_write_b32 v0, v0"), "gfx803") == ["unwritten-register"]
    assert codes(kernel("ds_write_b32 v0, v0"), "gfx900") == []


@pytest.mark.parametrize(
    "body", ["v_writelane_b32 v4, 0, 1", "s_cbranch_execz on\nv_mov_b32 v4, 0\non:\nv_mov_b32 v5, v4"]
)
def test_what_may_be_meant(body):
    assert codes(kernel(body), "gfx906") == []


def test_a_fragment_gets_its_values_from_elsewhere():
    assert codes("global_load_lds_dword v[4:5], off") == []
