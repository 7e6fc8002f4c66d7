from tests.marked import check


def test_an_odd_fetch_clause():
    source = """
        Fetch clause starting at 5:
      ; ^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: suspect-address
        VTX_READ_32 T0.X, T1.X, 0, #1
    """
    check(source, arch="redwood")


def test_a_jump_beyond_the_end():
    source = """
        k:
        JUMP @2 POP:1
        POP @3 POP:1
      ;     ^^ warning: suspect-address
        CF_END
        PAD
    """
    check(source, arch="redwood")
