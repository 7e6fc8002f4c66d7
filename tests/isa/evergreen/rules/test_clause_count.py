from tests.marked import check


def test_one_slip_does_not_shift_the_later_clauses():
    source = """
        k:
        ALU 1, @4, KC0[], KC1[]
      ;     ^ error: clause-count
        ALU 0, @6, KC0[], KC1[]
        CF_END
        PAD
        ALU clause starting at 4:
        MOV * T0.X, T1.X,
        ALU clause starting at 6:
        MOV * T0.X, T1.X,
    """
    check(source, arch="redwood")


def test_a_function_that_ends_in_a_clause():
    source = """
        k:
        ALU 2, @0, KC0[], KC1[]
      ;     ^ error: clause-count
        LDS_WRITE * T0.X, T0.Y,
        RETURN
    """
    check(source, arch="redwood")
