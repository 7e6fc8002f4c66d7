from tests.marked import check


def test_a_copy_with_another_source():
    source = """
        SIN T0.X, T1.X,
        SIN T0.Y (MASKED), T2.Y,
      ; ^^^ warning: inconsistent-idiom
        SIN * T0.Z (MASKED), T1.X,
    """
    check(source, arch="cayman")


def test_one_part_saturates():
    source = """
        DOT4 T0.X (MASKED), T1.X, T2.X,
        DOT4_SAT T0.Y, T1.Y, T2.Y,
      ; ^^^^^^^^ warning: inconsistent-idiom
        DOT4 T0.Z (MASKED), T1.Z, T2.Z,
        DOT4 * T0.W (MASKED), T1.W, T2.W,
    """
    check(source, arch="redwood")
