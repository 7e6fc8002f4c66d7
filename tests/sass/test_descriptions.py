from sass_lsp.sass import descriptions
from sass_lsp.sass.table import table_for


def test_every_mnemonic_that_compilers_emit_is_described():
    table = table_for("sm_90")
    emitted = [name for name in table.mnemonics if any(form.observed for form in table.forms(name))]
    assert len(emitted) > 80
    assert [name for name in emitted if not descriptions.of_mnemonic(name)] == []


def test_a_mnemonics_own_meaning_of_a_modifier_wins():
    assert descriptions.of_token("SHF", ".L") != descriptions.of_token("QSPC", ".L")
