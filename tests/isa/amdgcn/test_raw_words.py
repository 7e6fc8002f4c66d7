from sass_lsp.ide.fixes import apply
from tests.marked import open_document

WORDS = "\t.long 0xdc508000 ; the load\n\t.long 0x02040001\n\t.long 0xbf8c0f70, 0x02060502"


def test_words_are_rewritten_as_the_text_that_llvm_objdump_prints():
    document = open_document("k:\n" + WORDS, "gfx942")
    apply(document, list(document.frontend.rewrites(range(1, 2)))[-1].edits)
    assert [line.strip() for line in document.lines[1:] if line.strip()] == [
        "global_load_dword v2, v1, s[4:5] ; the load",
        "s_waitcnt vmcnt(0)",
        "v_add_f32_e32 v3, v2, v2",
    ]
