from tests.marked import check


def test_a_stale_float():
    source = """
        MOV * T0.X, literal.y,
        2(2.802597e-45), 3(2.802597e-45)
      ;                    ^^^^^^^^^^^^ warning: literal-mismatch
    """
    check(source, arch="redwood")


def test_either_sign_and_any_nan():
    source = """
        MOV * T0.X, literal.z,
        4286578688(-INF), -8388608(-INF)
        -1(nan), @table
    """
    check(source, arch="redwood")
