import pytest

from tests.ordering import codes, sass

HEAD = '.section .text.k,"ax",@progbits\n'
BODY = "ISETP.GE.AND P0, PT, R0, 0x20, PT\n{} EXIT\n{}"


@pytest.mark.parametrize("behind", ["", "NOP", "trap:\nBRA `(trap)\nNOP"])
def test_some_threads_miss_the_exit(behind):
    assert codes(sass(BODY.format("@P0", behind), head=HEAD)) == ["runs-off-end"]
    assert codes(sass(BODY.format("", behind), head=HEAD)) == []


def test_a_fragment_ends_anywhere():
    assert codes(sass(BODY.format("@P0", ""))) == []
