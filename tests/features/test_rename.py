import pytest

from sass_lsp.features.fixes import apply
from sass_lsp.features.rename import Refused, rename
from tests.marked import at_cursor


def renamed(source, name):
    document, point = at_cursor(source)
    apply(document, rename(document, point, name))
    return "\n".join(document.lines)


def test_branches_directives_and_lists_of_targets_follow():
    source = """.section .nv.info\n.word (.L_1@srel)\n.section .text.a\n.size a,(.L_1 - a)
BRX R2 -0x10 (*"BRANCH_TARGETS .L_1,.L_10"*);\nBRA `(.L_1) ; // to .L_1\n.L_10:\n$0.L_1:"""
    expected = source.replace("$0", "").replace(".L_1", "end").replace("end0", ".L_10").replace("to end", "to .L_1")
    assert renamed(source, "end") == expected


def test_another_kernels_label_of_that_name_stays():
    other = ".section .text.b\n.size b,(top - b)\ntop:\nBRA top ;"
    assert renamed(f".section .text.a\n$0top:\nBRA top ;\n{other}", "x") == f".section .text.a\nx:\nBRA x ;\n{other}"


@pytest.mark.parametrize(
    ("source", "name"), [("$0a:\nb:", "b"), ("$0a:", "R5"), ("$0a:", "two words"), ("MOV $0R0, R1 ;", "x")]
)
def test_what_would_change_the_code_is_refused(source, name):
    with pytest.raises(Refused):
        renamed(source, name)
