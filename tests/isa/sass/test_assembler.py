"""Hover shows a word as certain only if the file tells all its bits. The old words are ptxas's."""

import pytest

from sass_lsp.base.locations import Point
from tests.marked import open_document

LOAD = "/* 0x0000000a02027981 */ /* 0x000ea2000c1e1b00 */"  # LDG.E.64 R2, [R2.64], with its descriptor in UR10
NAN = "/* 0xffc0123401007808 */ /* 0x000fe20000000000 */"  # FSEL R0, R1, -QNAN , P0


def facts(text):
    return dict(open_document(text, "sm_86").frontend.hover(Point(0, 1)).facts)


def test_an_edited_access_still_reads_its_descriptor():
    found = facts(f"LDG.E.64 R2, [R2.64+0x10] ; {LOAD}")
    assert (found["word"], "note" in found) == ("0x000ea2000c1e1b000000100a02027981", False)
    assert "UR10, UR11" in found["reads"]


@pytest.mark.parametrize(
    "text", [f"LDG.E R2, [R2.64] ; {NAN}", f"FSEL R0, R1, +QNAN , P0 ; {NAN}", f"FSEL R0, R1, -QNAN , P0 ; {LOAD}"]
)
def test_a_word_says_what_it_assumes(text):
    assert "the word assumes" in facts(text)["note"]


def test_a_branch_says_that_its_addresses_are_stale():
    assert "lines were added" in facts("BRA 0x10 ?trans5 ;\nNOP ;\n/*0010*/ EXIT ;")["note"]
