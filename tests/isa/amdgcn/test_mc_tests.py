"""The audit that reads LLVM's assembler tests."""

from tools.audit.amdgcn_mc_tests import agrees, chips_in, count, statements_in
from tools.audit.tally import Tally
from tools.llvm import Assembled

SOURCE = """// RUN: llvm-mc -mcpu=fiji %s
// RUN: not llvm-mc -mcpu=gfx1011 %s
// RUN: not llvm-mc -mcpu=gfx1200 %s
// RUN: not llvm-mc -mcpu=tahiti %s
.set k, 3
.macro m
s_nop 1
.endm
s_nop k // CHECK: s_nop 3
"""


def test_a_file_gives_its_statements_and_the_tables_of_its_chips(tmp_path):
    (tmp_path / "a.s").write_text(SOURCE)
    assert list(statements_in(tmp_path / "a.s")) == ["k= 3", "s_nop k"]
    found = [chips_in(tmp_path, family) for family in ("gfx803", "gfx1010", "gfx1201", "gfx942")]
    assert found == [["gfx803"], ["gfx1011"], ["gfx1201"], []]


def test_each_kind_of_disagreement_fails():
    right, refusal = Assembled("s_nop 3", 0xBF800003, 4), Assembled(error="invalid operand")
    cases = [("s_nop 3", right), ("s_nop v0", refusal), ("s_nop 4", right), ("s_nop v0", right), ("s_nop 3", refusal)]
    tallies = [Tally() for _ in cases]
    for tally, (line, answer) in zip(tallies, cases, strict=True):
        count(tally, "gfx942", line, (), answer)
    assert list(map(agrees, tallies)) == [True, True, False, False, False]
