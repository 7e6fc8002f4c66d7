from tests.marked import check


def test_a_swizzle_of_the_vector_slots():
    source = """
        SIN * T0.X, T1.X, BS:VEC_210
      ;                   ^^^^^^^^^^ error: trans-swizzle
    """
    check(source, arch="redwood")


def test_three_constants():
    source = """
        MOV T0.X, T3.Y,
        CNDE * T1.X, 0.0, 1.0, 0.5,
      ;                        ^^^ error: trans-swizzle
    """
    check(source, arch="redwood")


def test_forwarded_values_count_too():
    source = """
        MOV * T0.Y, T3.Y,
        MOV T0.X, T3.Y,
        CNDE * T1.X, 0.0, T2.Y, PV.Y,
      ;                         ^^^^ error: trans-swizzle
    """
    check(source, arch="redwood")
