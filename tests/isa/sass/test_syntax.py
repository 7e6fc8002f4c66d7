import pytest
from tree_sitter import Parser, Query, QueryCursor

from sass_lsp.isa.sass.syntax.parser import LANGUAGE
from tests.marked import DATA, EXAMPLES, ROOT

LISTINGS = sorted([*EXAMPLES.glob("*.sass"), *EXAMPLES.glob("*.cuasm"), *DATA.glob("*.sass")])
PARSER = Parser(LANGUAGE)


@pytest.mark.parametrize("path", LISTINGS, ids=lambda path: path.name)
def test_whole_listings_parse_without_an_error_node(path):
    assert not PARSER.parse(path.read_bytes()).root_node.has_error


def test_a_line_cut_off_anywhere_damages_only_itself():
    lines = {" ".join(line.split()) for path in LISTINGS for line in path.read_text().splitlines()[:400:3]}
    for prefix in {line[:end] for line in lines for end in range(1, min(len(line), 90))}:
        root = PARSER.parse(f"EXIT ;\n{prefix}\nMOV R0, R1 ;\n/*0010*/ EXIT ;".encode()).root_node
        intact = {node.text for node in root.children if node.type == "instruction" and not node.has_error}
        assert {b"MOV R0, R1 ;", b"EXIT ;"} <= intact, prefix


def test_highlights():
    query = Query(LANGUAGE, (ROOT / "grammars/sass/queries/highlights.scm").read_text())
    tree = PARSER.parse(b"top: [B------:R-:W0:-:S01] @P0 LDC.64 R6, c[0x0][0x218] ; // load")
    captures = {
        name: {node.text for node in nodes} for name, nodes in QueryCursor(query).captures(tree.root_node).items()
    }
    assert captures["function.builtin"] == {b"LDC"}
    assert captures["attribute"] == {b".64"}
    assert captures["variable"] == {b"R6"}
    assert captures["number"] == {b"0x0", b"0x218"}
    assert captures["label"] == {b"top:"}
    assert captures["comment"] == {b"// load"}
