"""A line's meaning is mostly taken from its twin's. It must be the one that encoding the line itself gives."""

import random
import re

import pytest

from sass_lsp.isa.amdgcn.chips import FAMILIES
from sass_lsp.isa.amdgcn.encoding.decoded import in_full, meaning_of
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.encoding.templates import twin_of
from sass_lsp.isa.amdgcn.hazards.traits import traits_of
from tests.marked import DATA

NUMBERS = (0, 1, 2, 3, 4, 6, 16, 100, 101, 102, 104, 105, 106, 126, 127, 128, 252, 254, 255, 256)
BOUND = (("four", 4),)
FACTS = ("form", "reads", "writes", "counts", "waits", "faults", "is_plain", "uses", "size")


def renumbered(line, chance):
    def other(match):
        first = chance.choice(NUMBERS[:5] if chance.random() < 0.6 else NUMBERS)
        if chance.random() < 0.2:
            return f"{match[1]}[four+{first}-4:{first + int(match[3] or 0) - int(match[2] or 0)}]"
        return f"{match[1]}[{first}:{first + int(match[3]) - int(match[2])}]" if match[2] else f"{match[1]}{first}"

    return re.sub(r"\b([vsa])(?:\[(\d+):(\d+)\]|\d+\b)", other, line)


@pytest.mark.parametrize("chip", FAMILIES)
def test_a_twin_changes_no_meaning(chip):
    table, chance, shared = load_table(chip), random.Random(chip), 0
    rows = (row.split("\t") for row in (DATA / "amdgcn" / "verdicts.tsv").read_text().splitlines())
    lines = [line for own, line, word in rows if own == chip and word]
    for line in (renumbered(line, chance) for line in lines for _ in range(6)):
        quick, full = meaning_of(line, BOUND, table, 0), in_full(line, BOUND, table, 0)
        assert traits_of(quick) == traits_of(full), line
        assert [getattr(quick, name) for name in FACTS] == [getattr(full, name) for name in FACTS], line
        shared += quick.twin is not None
    assert shared > len(lines)


def test_a_twin_keeps_scalars_apart_or_the_same():
    assert twin_of("v_fma_f32 v7, s4, -s4, |v9|", ())[0] == "v_fma_f32 v0, s0, -s0, |v0|"
    assert twin_of("v_add_f32 v[a+1], s[a], s4", (("a", 4),))[0] == "v_add_f32 v0, s0, s0"
    assert twin_of("v_fma_f64 v[2:3], s[4:5], s[6:7], 1.0", ())[0] == "v_fma_f64 v[0:1], s[0:1], s[16:17], 1.0"
