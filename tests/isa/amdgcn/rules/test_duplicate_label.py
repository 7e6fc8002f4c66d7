import pytest

from tests.isa.amdgcn.marked import codes


@pytest.mark.parametrize(("label", "expected"), [("again", ["duplicate-label"]), ("again\\@", []), ("1", [])])
def test_a_label_in_a_macro_that_is_called_twice(label, expected):
    assert codes(f".macro m\n{label}:\ns_nop 0\n.endm\nm\nm") == expected
