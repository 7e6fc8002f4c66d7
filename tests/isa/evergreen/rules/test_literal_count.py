from tests.marked import check


def test_none_where_one_is_needed():
    source = """
        MOV * T0.X, literal.y,
      ;             ^^^^^^^^^ error: literal-count
        MOV * T1.X, T0.X,
    """
    check(source, arch="redwood")


def test_one_where_none_is():
    source = """
        MOV * T0.X, T1.X,
        2(2.802597e-45), 0(0.000000e+00)
      ; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: literal-count
    """
    check(source, arch="redwood")


def test_a_missing_line_is_not_also_a_wrong_count():
    source = """
        ALU 1, @2, KC0[], KC1[]
        CF_END
        ALU clause starting at 2:
        MOV * T0.X, literal.x,
      ;             ^^^^^^^^^ error: literal-count
    """
    check(source, arch="redwood")
