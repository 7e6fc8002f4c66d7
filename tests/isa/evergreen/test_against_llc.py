"""The audit, on the committed listings of our own kernels."""

import pytest
from tree_sitter import Parser, Query, QueryCursor

from sass_lsp.isa.evergreen.syntax.parser import LANGUAGE
from tests.marked import DATA, ROOT
from tools.audit import evergreen


@pytest.mark.parametrize("chip", ["redwood", "cayman", "rv770", "r600"])
def test_every_word_text_and_producer_is_llcs_and_every_planted_fault_is_found(chip):
    tally = evergreen.audit_listing(DATA / "evergreen" / f"{chip}.s", chip)
    assert evergreen.meets_target(tally), list(tally.report(10))
    assert tally.total["ALU words exact"] > 100
    assert len(tally.planted) > 20
    assert (tally.total["PV and PS traced"] > 50) == (chip == "redwood")  # the one with a dump of its machine IR


def test_a_line_cut_off_anywhere_damages_only_itself():
    parser = Parser(LANGUAGE)
    lines = {
        " ".join(line.partition(";")[0].split()) for line in (DATA / "evergreen/redwood.s").read_text().splitlines()
    }
    for prefix in {line[:end] for line in lines for end in range(1, len(line))}:
        root = parser.parse(f"PAD\n{prefix}\nMOV * T0.X, PS,\nCF_END".encode()).root_node
        intact = {node.text for node in root.children if node.type == "instruction" and not node.has_error}
        assert {b"PAD", b"MOV * T0.X, PS,", b"CF_END"} <= intact, prefix


def test_highlights():
    query = Query(LANGUAGE, (ROOT / "grammars/evergreen/queries/highlights.scm").read_text())
    captures = QueryCursor(query).captures(Parser(LANGUAGE).parse(b"ADD * T0.X, PV.W, KC0[2].Y,").root_node)
    texts = {name: [node.text for node in nodes] for name, nodes in captures.items()}
    assert (texts["function.builtin"], texts["variable.builtin"], texts["constant"]) == (
        [b"ADD"],
        [b"PV.W"],
        [b"KC0[2].Y"],
    )
