import pytest

from tests.marked import finding_on


@pytest.mark.parametrize(("typed", "meant"), [("FFAM", "FFMA"), ("IADD", "IADD3"), ("MVO", "MOV"), ("ldgg", "LDG")])
def test_the_nearest_spelling_is_offered(typed, meant):
    assert finding_on(f"{typed} R0, R1", typed, "unknown-mnemonic").message.endswith(f"Did you mean {meant}?")


def test_nothing_is_offered_when_nothing_is_near():
    assert finding_on("QQQQQQQ", "QQQQQQQ", "unknown-mnemonic").message == "sm_90 has no instruction QQQQQQQ."
