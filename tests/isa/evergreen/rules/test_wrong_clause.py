from tests.marked import check


def test_a_fetch_among_alu_instructions():
    source = """
        ALU clause starting at 4:
        VTX_READ_32 T0.X, T1.X, 0, #1
      ; ^^^^^^^^^^^ error: wrong-clause
    """
    check(source, arch="redwood")


def test_a_missing_header_is_one_finding():
    source = """
        k:
        CF_END
        PAD
        MOV * T0.X, T1.X,
      ; ^^^ error: wrong-clause
        MOV * T1.X, T1.X,
    """
    check(source, arch="redwood")
