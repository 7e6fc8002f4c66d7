import pytest

from sass_lsp.base.locations import Point
from sass_lsp.ide.hover import WIDTH, hover
from tests.marked import DATA, at_cursor, open_document


def shown(source):
    found = hover(*at_cursor(source))
    return found and found.text


def test_a_mnemonic():
    # The word is nvdisasm's, from examples/saxpy.nvdisasm.sass.
    assert shown("[B------:R-:W1:-:S07]  /*00d0*/  LD$0C.64 R8, c[0x0][0x210] ;").split("\n") == [
        "LDC.64: load from a constant bank",
        "form    LDC R, c[imm][imm]  (LDC_R_c[I][I])",
        "memory  c[0x0][0x210] is the first kernel parameter",
        "writes  R8, R9 (2 slots)",
        "reads   nothing",
        "control sets write barrier 1, stall 7",
        "word    0x000e6e0000000a0000008400ff087b82",
        "",
        "127 0000000000001110011011100000000000000000000000000000101000000000 64",
        "    ......nnnnnnmmmlllkjjjj.............i...........hh..ggg.........",
        " 63 0000000000000000100001000000000011111111000010000111101110000010 0",
        "    .....fffffeeeeeeeeeeeeeeee......ddddddddccccccccbbbbaaaaaaaaaaaa",
        "",
        "  bits        field            value",
        "a 0-11        opcode           0xb82  LDC",
        "b 12-15       guard            0x7    always",
        "c 16-23       dst              0x8    R8",
        "d 24-31       src register     0xff   RZ, not printed",
        "e 38-53       src offset       0x210  0x210",
        "f 54-58       src bank         0x0    0x0",
        "g 73-75       .U8/.S8/..       0x5    .64",
        "h 78-79       .IL/.IS/..       0x0",
        "i 91          opcode high bit  0x0",
        "j 105-108     stall            0x7    7",
        "k 109         yield            0x1    no",
        "l 110-112     write barrier    0x1    1",
        "m 113-115     read barrier     0x7    none",
        "n 116-121     wait             0x0    none",
    ]


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("LDS.64 R$06, [R0]", ["R6: register", "writes  R6, R7 (2 slots)", "16-23"]),
        ("FADD R0, -|R$01|, R2", ["reads   R1 (1 slot)", "24-31", "src0 negate", "src0 abs"]),
        ("MOV R0, c[0x3][0x$028]", ["constant memory", "40-53", "0xa ", "54-58"]),
        ("MOV R0, R$0Z", ["RZ: reads as zero", "32-39", "0xff"]),
        ("MOV R0, 0x$010", ["16 in decimal", "32-63"]),
        ("S2R R0, SR_T$0ID.X", ["SR_TID.X: ", "thread", "72-79", "0x21"]),
        ("top: NOP\nBRA `(t$0op)", ["label on line 1", "16-23"]),
        ("FADD.R$0Z R0, R1, R2", [".RZ: round", "others  .RM .RP", "78-79", "0x3"]),
        ("FADD R0, R1.reu$0se, R2", [".reuse: ", "122"]),
        ("IMAD.MO$0V.U32 R0, RZ, RZ, R1", ["none of its own"]),
        ("@!P$02 EXIT", ["runs only where P2 is false", "12-15", "0xa"]),
        ("[B-1$0-3--:R-:W-:-:S01] NOP ;", ["wait: 1, 3", "116-121", "0xa"]),
        ("[B------:R2:W$05:-:S01] LDS R0, [R1] ;", ["write barrier: 5", "110-112"]),
        ("--:$02:5:-:1 LDS R0, [R1] ;", ["read barrier: 2", "113-115"]),
        ("NOP &req={1} ?WAIT$05_END_GROUP;", ["stall: 5", "105-108"]),
        ("S2R R0, SR_CTAID.X ; /* 0x0000000000007919 */\n /* 0x000e2$020000002500 */", ["[B------:R-:W0:-:S01]"]),
        ("FA$0DD R0, R1", ["none fits", "FADD R, R, R"]),
        ("LD$0G.E R0, desc[UR4][", ["LDG: load", "desc[UR][R"]),
        ("LD$0G.E R0, ", ["LDG: load"]),
        ("FR$0OB R0", ["no instruction of sm_90"]),
    ],
)
def test_each_part_has_its_meaning_and_its_bits(source, parts):
    text = shown(source)
    assert [part for part in parts if part not in text] == [], text


def test_a_dumped_word_supplies_the_bits_that_the_text_hides():
    source = "FS$0EL R0, R1, -QNAN , P0 ; /* 0xffc0123401007808 */\n /* 0x000fe20000000000 */"
    assert "0x000fe20000000000ffc0123401007808" in shown(source)


@pytest.mark.parametrize(
    "source", ["// MO$0V R0, R1", "/*\nMO$0V R0, R1\n*/", "MOV R0, R1 ;  $0 ", ".tar$0get sm_90", "$0"]
)
def test_nothing_outside_instructions(source):
    assert shown(source) is None


def test_every_card_of_a_real_listing_fits_the_popup_with_the_word_in_sight():
    document = open_document((DATA / "kernels.cuobjdump.sass").read_text())
    cards = set()
    for number, line in enumerate(document.lines):
        if ";" in line:
            found = (hover(document, Point(number, column)) for column in range(28, line.index(";"), 3))
            cards |= {card.text for card in found if card}
    assert len(cards) > 500
    assert max(len(row) for card in cards for row in card.split("\n")) <= WIDTH
    assert all(card.partition("\nword ")[0].count("\n") < 11 for card in cards if "\nword " in card)
