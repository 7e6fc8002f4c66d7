from tests.ordering import amdgcn, codes

BODY = "ds_write_b32 v1, v0\nds_read_b32 v3, v1 offset:512"


def test_a_read_past_the_end():
    assert codes(amdgcn(BODY, shared=512)) == ["shared-bounds"]
    assert codes(amdgcn(BODY, shared=1024)) == []


def test_only_atomics_must_be_aligned():
    assert codes(amdgcn("ds_add_u32 v1, v0 offset:2")) == ["shared-bounds"]
    assert codes(amdgcn("ds_read_b32 v3, v1 offset:2")) == []
