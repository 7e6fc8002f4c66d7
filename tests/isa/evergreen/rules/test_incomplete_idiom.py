from tests.marked import check


def test_a_lone_transcendental_on_cayman():
    source = """
        RECIP_IEEE * T0.X, T1.X,
      ; ^^^^^^^^^^ error: incomplete-idiom
    """
    check(source, arch="cayman")


def test_three_copies_do_for_a_transcendental():
    source = """
        SIN T0.X, T1.X,
        SIN T0.Y (MASKED), T1.X,
        SIN * T0.Z (MASKED), T1.X,
    """
    check(source, arch="cayman")


def test_but_not_for_a_multiply():
    source = """
        MULLO_INT T0.X, T1.X, 1,
      ; ^^^^^^^^^ error: incomplete-idiom
        MULLO_INT T0.Y (MASKED), T1.X, 1,
        MULLO_INT * T0.Z (MASKED), T1.X, 1,
    """
    check(source, arch="cayman")


def test_slot_t_stays_free():
    source = """
        DOT4 T0.X (MASKED), T1.X, T2.X,
        DOT4 T0.Y, T1.Y, T2.Y,
        DOT4 T0.Z (MASKED), T1.Z, T2.Z,
        DOT4 T0.W (MASKED), T1.W, T2.W,
        SIN * T3.X, T1.X,
    """
    check(source, arch="redwood")
