from sass_lsp.base.bits import Bits


def test_a_split_field_holds_its_low_part_first():
    bits = Bits.parse("16-23,34-35")
    assert bits.place(0x2AB) == 0xAB << 16 | 2 << 34
    assert bits.read(0xAB << 16 | 2 << 34 | 1 << 24) == 0x2AB
    assert bits.write(-1, 0) == ~(0xFF << 16 | 3 << 34)


def test_neighbouring_positions_become_ranges():
    assert str(Bits.of([4, 5, 6, 9, 0, 1])) == "4-6,9,0-1"
