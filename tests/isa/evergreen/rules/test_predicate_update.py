from tests.marked import check


def test_two_in_a_group():
    source = """
        KILLGT T0.X (MASKED), 0.0, T1.X,
        KILLGT * T0.Y (MASKED), 0.0, T1.X,
      ; ^^^^^^ warning: predicate-update
    """
    check(source, arch="redwood")
