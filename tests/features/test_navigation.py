from sass_lsp.features.navigation import definition
from tests.marked import at_cursor


def test_a_branch_leads_to_its_label_in_the_same_kernel():
    source = ".section .text.a\n.L_top:\n.section .text.b\n  .L_top:\nBRA `(.L_$0top) ;"
    assert definition(*at_cursor(source)) == [(3, 2, 8)]


def test_a_mnemonic_leads_nowhere():
    assert definition(*at_cursor("top:\nB$0RA top ;")) == []
