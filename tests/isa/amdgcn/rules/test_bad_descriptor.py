import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize(
    ("arch", "field", "found"),
    [
        ("gfx906", ".amdhsa_ieee_mode 0", []),
        ("gfx906", ".amdhsa_iee_mode 0", ["bad-descriptor"]),
        ("gfx906", ".amdhsa_next_free_vgpr 4", ["bad-descriptor"]),
        ("gfx906", ".amdhsa_accum_offset 4", ["bad-descriptor"]),
        ("gfx1201", ".amdhsa_ieee_mode 0", ["bad-descriptor"]),
    ],
)
def test_a_field_that_is_misspelt_repeated_or_of_another_chip(arch, field, found):
    fields = f".amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 4\n{field}"
    assert codes(f"k:\ns_endpgm\n.amdhsa_kernel k\n{fields}\n.end_amdhsa_kernel", arch) == found


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        (".amdhsa_accum_offset 4", []),
        ("", ["bad-descriptor"]),
        (".amdhsa_accum_offset 6", ["bad-descriptor"]),
        (".amdhsa_accum_offset 4\n.amdhsa_ieee_mode 2", ["bad-descriptor"]),
    ],
)
def test_a_field_that_is_missing_or_out_of_its_range(fields, found):
    head = '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\nk:\ns_endpgm\n.amdhsa_kernel k'
    assert codes(f"{head}\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 4\n{fields}\n.end_amdhsa_kernel") == found
