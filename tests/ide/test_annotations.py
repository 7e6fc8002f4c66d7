import re

import pytest

from sass_lsp.ide import annotations
from sass_lsp.ide.annotations import Role, hints, regions_over, tokens
from sass_lsp.isa.def_use import HintKind
from tests.marked import DATA, EXAMPLES, open_document
from tools.fuzz import SEEDS, seed_document


def hinted(document, kind):
    lines = range(len(document.lines))
    return [hint for region in regions_over(document, lines) for hint in hints(document, region, lines, [kind])]


def test_a_dump_is_hinted_with_the_codes_of_the_same_kernel_in_cuassembler():
    codes = re.findall(r"\[B.*?\]", (EXAMPLES / "saxpy.cuasm").read_text())
    dump = open_document((EXAMPLES / "saxpy.cuobjdump.sass").read_text())
    assert [hint.text for hint in hinted(dump, HintKind.CONTROL_CODE)][: len(codes)] == codes
    assert hinted(open_document(codes[0] + " NOP ;"), HintKind.CONTROL_CODE) == []


def test_live_registers_are_those_of_nvdisasms_chart():
    """That chart keeps the stack pointer R1 alive to the end, whether or not anything reads it."""
    document = open_document((DATA / "saxpy.chart.sass").read_text())
    pairs = [
        (int(hint.text.split()[0]), int(re.search(r"// \| *(\d+)", document.lines[hint.point.line])[1]))
        for hint in hinted(document, HintKind.LIVE_REGISTERS)[1:]
    ]
    assert len(pairs) > 15
    assert [ours + 1 for ours, _ in pairs] == [theirs for _, theirs in pairs]


def test_evergreen_values():
    source = """
        ADD T0.X, literal.x, literal.y,
        RECIP_IEEE * T1.X (MASKED), T2.X,
        1069547520(1.500000e+00), -2(nan)
        MUL_IEEE * T3.X, PV.X, PS,
    """
    texts = [hint.text for hint in hinted(open_document(source, "redwood"), HintKind.VALUE)]
    assert texts == ["= 1.5", "= -2", "= T0.X", "= RECIP_IEEE on line 2"]


def test_tokens_tell_writes_from_reads():
    document = open_document("top:\n@P0 IADD3 R0, P1, R0, R2, RZ ;\nSTS [R4], R0 ;\nBRA `(top) ;")
    found = tokens(document, document.frontend.region_at(0), range(4))
    assert [(document.lines[line][start:end], role) for (line, start, end), role in found] == [
        ("top", Role.LABEL_DEFINITION),
        ("@P0", Role.READ),
        ("R0", Role.WRITTEN),
        ("P1", Role.WRITTEN),
        *((name, Role.READ) for name in ("R0", "R2", "R4", "R0")),
        ("top", Role.LABEL),
    ]


@pytest.mark.parametrize("name", SEEDS)
def test_a_few_lines_are_drawn_as_they_are_in_the_whole_file(name):
    document, kinds = seed_document(name), [HintKind.CONTROL_CODE, HintKind.VALUE]

    def drawn(lines):
        regions = annotations.regions_over(document, lines)
        return (
            [token for region in regions for token in annotations.tokens(document, region, lines)],
            [hint for region in regions for hint in annotations.hints(document, region, lines, kinds)],
        )

    parts = [drawn(range(first, first + 7)) for first in range(0, len(document.lines), 7)]
    tokens, hints = drawn(range(len(document.lines)))
    assert tokens
    assert ([each for part, _ in parts for each in part], [each for _, part in parts for each in part]) == (
        tokens,
        hints,
    )
