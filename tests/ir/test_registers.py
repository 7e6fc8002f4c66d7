from sass_lsp.ir.registers import RegisterSpace

SPACE = RegisterSpace(["flag", "v0", "v0", "v1", "v1"], allocated=0b11110)


def test_two_halves_are_one_register():
    assert SPACE["v0"] == 0b00110
    assert SPACE.names(0b10111) == ["flag", "v0", "v1"]
    assert [SPACE.count(each) for each in (0b00001, 0b00100, 0b00110, 0b01100, 0b11111)] == [0, 1, 1, 2, 2]
