from hypothesis import given, settings
from hypothesis import strategies as st

from sass_lsp.core.findings import Point
from sass_lsp.features.completion import complete
from sass_lsp.features.hover import WIDTH, hover
from sass_lsp.workspace.document import INTERNAL_ERROR, Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tests.marked import EXAMPLES, open_document

SLIP = (EXAMPLES / "forgotten-wait.cuasm").read_text()
TWO_KERNELS = SLIP + (EXAMPLES / "saxpy.cuobjdump.sass").read_text()
PIECES = [
    "\n",
    "\r\n",
    "/*",
    "*/",
    ".",
    ",",
    "[",
    "]",
    "`(",
    "R7",
    "0x",
    "-",
    "|",
    "@",
    ":",
    ";",
    "\0",
    "é",
    "\U0001f600",
]
PIECES += ["\n.section .text.b\n", "\n.target sm_80\n", ".64", "UR4", " ", "", "", "1e", '"']
POINTS = st.builds(Point, st.integers(0, 90), st.integers(0, 90))
EDITS = st.lists(st.tuples(POINTS, st.integers(0, 1), st.integers(0, 6), st.sampled_from(PIECES)), max_size=10)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(EDITS)
def test_after_any_edits_the_findings_are_those_of_a_fresh_open_and_every_request_is_answered(edits):
    document = Document(TWO_KERNELS, DEFAULT_LANGUAGE)
    for start, lines, columns, text in edits:
        document.edit(start, Point(start.line + lines, start.column + columns), text)
        assert INTERNAL_ERROR not in [finding.code for finding in document.findings()]
        for column in range(max(0, start.column - 6), start.column + 6):
            complete(document, Point(start.line, column))
            found = hover(document, Point(start.line, column))
            assert found is None or max(map(len, found.text.split("\n"))) <= WIDTH
    assert document.findings() == Document("\n".join(document.lines), DEFAULT_LANGUAGE).findings()


def test_an_edit_in_one_kernel_leaves_the_others_alone(monkeypatch):
    document = Document(TWO_KERNELS, DEFAULT_LANGUAGE)
    before = document.findings()
    checked = []
    check = document.source.check
    monkeypatch.setattr(document.source, "check", lambda region: checked.append(region.start) or check(region))
    last = Point(len(document.lines) - 1, 0)
    document.edit(last, last, "// remark\n")
    assert document.findings() == before
    assert len(checked) == 1


def test_a_message_follows_the_line_that_it_names():
    document = open_document(SLIP)
    assert "on line 34 " in document.findings()[0].message
    document.edit(Point(0, 0), Point(0, 0), "\n\n")
    assert "on line 36 " in document.findings()[0].message


def test_lines_break_only_where_editors_break_them():
    assert open_document("a\fb\u2028c\r\nd\re\nf").lines == ["a\fb\u2028c", "d", "e", "f"]


def test_a_failure_in_one_kernel_is_reported_and_the_rest_is_checked(monkeypatch):
    document = Document(TWO_KERNELS, DEFAULT_LANGUAGE)
    check = document.source.check
    monkeypatch.setattr(
        document.source, "check", lambda region: 1 / 0 if "Function" in region.lines[0] else check(region)
    )
    assert [finding.code for finding in document.findings()] == ["missing-wait", INTERNAL_ERROR]
