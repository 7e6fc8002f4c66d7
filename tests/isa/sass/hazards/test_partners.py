from sass_lsp.ide.hover import hover
from tests.marked import at_cursor

KERNEL = """
    [B------:R-:W2:-:S02]  S2R R0, SR_TID.X ;
    [B--2---:R1:W2:-:S02]  LDS.64 R6, [R0] ;
    [B------:R-:W-:-:S05]  @P0 BRA `(.L_join) ;
    [B-1----:R-:W2:-:S02]  LDS R8, [R4] ;
    [B------:R-:W-:-:S02]  DEPBAR.LE SB2, 0x1 ;
    .L_join:
    [B-123--:R-:W-:-:S05]  FADD R0, R6, R8 ;
"""


def rows(place, marked):
    return [" ".join(row.split()) for row in hover(*at_cursor(KERNEL.replace(place, marked))).text.split("\n")]


def test_a_wait_lists_what_it_waits_for_on_every_path_and_nothing_from_before_the_last_wait():
    assert rows("[B-123--", "[B-$0123--")[2:6] == [
        "barrier 1 from LDS.64 on line 2, which reads R0",
        "barrier 2 from LDS.64 on line 2, which writes R6, R7",
        "LDS on line 4, which writes R8",
        "barrier 3 from nothing in this text since the last wait for it",
    ]


def test_a_barrier_lists_who_waits_for_it():
    assert {"barrier 1 to LDS on line 4", "FADD on line 7"} <= set(rows(":R1:", ":$0R1:"))


def test_a_depbar_lists_what_it_counts():
    assert "barrier 2 from LDS.64 on line 2, which writes R6, R7" in rows("DEPBAR", "$0DEPBAR")
