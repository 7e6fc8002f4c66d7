"""Most lines are matched by their template. That must give what decoding each line gives."""

import random
import re

import pytest

from sass_lsp.base.locations import Span
from sass_lsp.base.rules import apply_rules
from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.function import Setting
from sass_lsp.isa.sass.lower import lower
from sass_lsp.isa.sass.rules import RULES
from tests.marked import DATA, EXAMPLES, open_document
from tools.listings import in_full

COLUMNS = ("lines", "ops", "reads", "writes", "guards", "controls", "reused", "addresses", "branches", "labels")
REGISTERS = ("0", "1", "2", "3", "6", "7", "62", "63", "64", "252", "254", "255", "Z", "T")
NUMBERS = ("0x0", "0x1", "0x4", "0x1f", "0x20", "0x100", "0xffff", "0x10000", "0xffffffff", "-0x1", "1.5")
LISTINGS = [
    (DATA / "kernels.nvdisasm.sass", "sm_90"),
    (DATA / "kernels.sm_86.cuobjdump.sass", "sm_86"),
    (EXAMPLES / "saxpy.cuasm", "sm_90"),
    (DATA / "saxpy.triton.sass", "sm_90"),
    (DATA / "saxpy.tokens.sass", "sm_90"),
]


def retyped(line, chance):
    line = re.sub(r"\b(U?[RP])\d+", lambda m: m[1] + chance.choice(REGISTERS) if chance.random() < 0.1 else m[0], line)
    line += chance.choice(("", "", "", " // why", " /* why */", " /* @sched 0x7e1 */", " /* open"))
    if "BRA" in line:  # a lost target leaves the guard in the columns, which does no harm
        return line
    return re.sub(r"(?<!\* )0x\w+", lambda m: chance.choice(NUMBERS) if chance.random() < 0.2 else m[0], line)


@pytest.mark.parametrize(("path", "chip"), LISTINGS)
@pytest.mark.parametrize("seed", range(6))
def test_a_template_changes_no_column_and_no_finding(path, chip, seed):
    chance, text, matched = random.Random(seed), path.read_text(), 0
    text = re.sub(r"/\* 0x\w{16} \*/", "", text) if seed % 2 else text
    for region in open_document(text, None).frontend.regions():
        lines = [retyped(line, chance) if seed else line for line in region.lines]
        setting = Setting(Chip.named(chip), region.context.dialect, is_whole=True)
        quick, full = lower(lines, 0, setting), in_full(lines, setting)
        for column in COLUMNS:
            assert getattr(quick, column) == getattr(full, column), column
        assert apply_rules(RULES, quick, Span(0, 0, 0)) == apply_rules(RULES, full, Span(0, 0, 0))
        matched += len(quick) - len(quick.irregular)
    assert matched > 5
