import pytest

from tests.isa.amdgcn.marked import codes

TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"'
OLD_TARGET = TARGET.replace("gfx90a", "gfx1100")
NOT_ON_GFX90A = "v_add_nc_u32 v0, v1, v2"


@pytest.mark.parametrize(
    "header",
    [
        TARGET,
        f"/* why */ {TARGET}",
        f"/* why\n because */ {TARGET}",
        f"{TARGET} /* why\n because */",
        f"/*\n{OLD_TARGET}\n*/\n{TARGET}",
        f"{TARGET}\n/*\n{OLD_TARGET}\n*/",
        f"; see src/*.s\n{TARGET}\n; output in build*/",
    ],
)
def test_the_chip_is_that_of_the_header_outside_comments(header):
    assert codes(f"{header}\n{NOT_ON_GFX90A}", None) == ["unknown-mnemonic"]
