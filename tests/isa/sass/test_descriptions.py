from sass_lsp.isa.sass.encoding.table import all_records
from sass_lsp.isa.sass.ide import descriptions


def test_every_mnemonic_of_every_chip_is_described():
    mnemonics = all_records().by_mnemonic
    assert len(mnemonics) > 250
    assert [name for name in mnemonics if not descriptions.of_mnemonic(name)] == []


def test_a_mnemonics_own_meaning_of_a_modifier_wins():
    assert descriptions.of_token("SHF", ".L") != descriptions.of_token("QSPC", ".L")
