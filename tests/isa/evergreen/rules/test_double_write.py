from tests.marked import check


def test_two_writes():
    source = """
        MOV T0.X, T1.X,
        MOV * T0.X, T1.Y,
      ;       ^^^^ warning: double-write
    """
    check(source, arch="redwood")


def test_a_masked_one_does_not_count():
    source = """
        MOV T0.X (MASKED), T1.X,
        MOV * T0.X, T1.Y,
    """
    check(source, arch="redwood")
