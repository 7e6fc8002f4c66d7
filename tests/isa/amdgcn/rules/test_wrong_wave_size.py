from tests.isa.amdgcn.marked import codes

KERNEL = "k:\nv_cmp_eq_u32 vcc, 0, v0\ns_endpgm\n.amdhsa_kernel k\n.amdhsa_wavefront_size32 {}\n.end_amdhsa_kernel"


def test_the_descriptor_behind_the_code_decides():
    assert codes(KERNEL.format(1), "gfx1100") == ["wrong-wave-size"]
    assert codes(KERNEL.format(0), "gfx1100") == []


def test_without_one_the_masks_do():
    assert codes("v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v0, v1, v2, s[0:1]", "gfx1030") == []
