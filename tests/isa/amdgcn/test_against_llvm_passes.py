"""A few of the pairs that `python -m tools.audit --measure pairs` compares."""

import pytest

from tools.audit import amdgcn_pairs


@pytest.mark.parametrize(("chip", "first"), [("gfx908", 0), ("gfx90a", 1), ("gfx942", 2), ("gfx950", 3)])
def test_we_ask_for_the_states_and_waits_that_llvm_inserts(chip, first, llvm_mc, monkeypatch):
    monkeypatch.setattr(amdgcn_pairs.llvm_passes.llvm, "prefix", lambda: llvm_mc.parent.parent)
    tally = amdgcn_pairs.compare(chip, amdgcn_pairs.samples(chip)[first::4])
    assert tally.examples == {}
    assert tally.total["states equal"] > 5
