import random

from tests.marked import DATA
from tools.audit.hazards import is_flagged
from tools.audit.mutations import KINDS, Mutator
from tools.listings import kernels_of


def test_each_certain_fault_that_is_planted_in_our_kernels_is_found():
    verdicts = []
    for kernel in kernels_of((DATA / "kernels.nvdisasm.sass").read_text()):
        assert not is_flagged(kernel)
        mutator = Mutator(kernel, random.Random(0))
        verdicts += (is_flagged(each.function) for kind in KINDS for each in mutator.mutations(kind) if each.witness)
    assert len(verdicts) > 20
    assert all(verdicts)
