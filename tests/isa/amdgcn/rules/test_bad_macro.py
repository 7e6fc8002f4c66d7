import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize("source", [".macro m\ns_nop 0", ".if 1\ns_nop 0", ".endr", ".macro m a:req\n.endm\nm"])
def test_what_llvm_mc_refuses(source):
    assert codes(source) == ["bad-macro"]
