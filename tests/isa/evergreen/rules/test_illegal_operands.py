from tests.marked import check


def test_a_source_too_few():
    source = """
        ADD * T0.X, T1.X,
      ; ^^^ error: illegal-operands
    """
    check(source, arch="redwood")


def test_a_source_too_many():
    source = """
        MOV * T0.X, T1.X, T2.X,
      ;                   ^^^^ error: illegal-operands
    """
    check(source, arch="redwood")


def test_a_number_that_is_no_inline_constant():
    source = """
        MOV * T0.X, 2.0,
      ;             ^^^ error: illegal-operands
    """
    check(source, arch="redwood")


def test_a_channel_that_does_not_exist():
    source = """
        MOV * T0.X, T1.Q,
      ;             ^^^^ error: illegal-operands
    """
    check(source, arch="redwood")


def test_a_fetch_of_the_wrong_width():
    source = """
        VTX_READ_64 T0.X, T1.X, 0, #1
      ;             ^^^^ error: illegal-operands
    """
    check(source, arch="redwood")


def test_negative_inline_constants():
    source = """
        ADD * T0.X, -1.0, -0.5,
    """
    check(source, arch="redwood")
