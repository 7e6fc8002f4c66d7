"""Most lines are decoded by their template. That must give what decoding the line itself gives."""

import random
import re

import pytest

from sass_lsp.isa.amdgcn.chips import FAMILIES
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.hazards.rows import rows_for
from tests.marked import DATA

NUMBERS = (0, 1, 2, 3, 4, 6, 16, 100, 101, 102, 104, 105, 106, 126, 127, 128, 252, 254, 255, 256)
BOUND = (("four", 4),)
FACTS = ("form", "reads", "writes", "counts", "waits", "faults", "is_plain", "uses", "size")


def renumbered(line, chance):
    def number(match):
        return hex(chance.choice((0, 1, 64, 65, 0xFFF, 0x1000, 0xFFFF, 0x10000, 0x3F800000, 0xFFFFFFF0, 0xFFFFFFEF)))

    def other(match):
        first = chance.choice(NUMBERS[:5] if chance.random() < 0.6 else NUMBERS)
        if chance.random() < 0.2:
            return f"{match[1]}[four+{first}-4:{first + int(match[3] or 0) - int(match[2] or 0)}]"
        return f"{match[1]}[{first}:{first + int(match[3]) - int(match[2])}]" if match[2] else f"{match[1]}{first}"

    line = re.sub(r"\b0x\w+|(?<=offset:)\d+", number, line) if chance.random() < 0.5 else line
    return re.sub(r"\b([vsa])(?:\[(\d+):(\d+)\]|\d+\b)", other, line)


def sides_of(decoded, chip):
    """The registers with which it takes part in each row."""
    tables = [rows_for(name, chip, is_cautious=True) for name in ("wait_states", "clashes")]
    return [
        rows.registers(decoded, side, row)
        for rows in tables
        for row in rows.rows
        for side in (row.first, row.second)
        if decoded.form and side.takes(rows.parts[decoded.template or decoded].classes)
    ]


@pytest.mark.parametrize("chip", FAMILIES)
def test_a_template_changes_no_result(chip):
    table, chance, shared = load_table(chip), random.Random(chip), 0
    texts = ((DATA / "amdgcn" / name).read_text() for name in ("verdicts.tsv", "chosen.tsv"))
    rows = (row.split("\t") for text in texts for row in text.splitlines())
    lines = [line for own, line, word in rows if own == chip and word]
    for line in (renumbered(line, chance) for line in lines for _ in range(6)):
        quick, full = Decoder().one((line, BOUND), table, 0), decode(line, BOUND, table, 0)
        assert sides_of(quick, chip) == sides_of(full, chip), line
        assert [getattr(quick, name) for name in FACTS] == [getattr(full, name) for name in FACTS], line
        shared += quick.template is not None
    assert shared > len(lines)
