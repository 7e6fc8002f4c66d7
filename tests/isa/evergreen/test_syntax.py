"""A line is parsed by its shape, which holds only while the grammar tells no digits or channels apart."""

import random

from tree_sitter import Parser

from sass_lsp.base.parsing import parse
from sass_lsp.isa.evergreen.syntax.parser import LANGUAGE, _shape
from tests.marked import DATA


def outline(node):
    return node.type, node.byte_range, [outline(child) for child in node.children]


def test_a_line_has_the_tree_of_its_shape():
    parser, chance = Parser(LANGUAGE), random.Random(0)
    texts = (path.read_text() for path in sorted((DATA / "evergreen").glob("*.s")))
    lines = sorted({line.partition(";")[0] for text in texts for line in text.splitlines()})
    assert len(lines) > 500
    for line in ["MOV T(1 + AR.Y).X, T(2 + AR.x).W,", *chance.sample(lines, 500)]:
        place = chance.randint(0, len(line))
        for text in (line, line[:place] + chance.choice(["7", ".Z", "x", "."]) + line[place:]):
            assert outline(parse(parser, _shape(text))) == outline(parse(parser, text)), text
