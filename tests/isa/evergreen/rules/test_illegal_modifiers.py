from tests.marked import check


def test_a_masked_three_source_instruction():
    source = """
        CNDE * T0.X (MASKED), T1.X, T1.Y, T1.Z,
      ;        ^^^^^^^^^^^^^ error: illegal-modifiers
    """
    check(source, arch="redwood")


def test_an_output_modifier_with_three_sources():
    source = """
        CNDE * T0.X * 2.0, T1.X, T1.Y, T1.Z,
      ;             ^^^^^ error: illegal-modifiers
    """
    check(source, arch="redwood")


def test_negation_on_lds():
    source = """
        LDS_WRITE * -T0.X, T0.Y,
      ;             ^^^^^ error: illegal-modifiers
    """
    check(source, arch="redwood")


def test_saturation_on_lds():
    source = """
        LDS_WRITE_SAT * T0.X, T0.Y,
      ; ^^^^^^^^^^^^^ error: illegal-modifiers
    """
    check(source, arch="redwood")


def test_an_unknown_swizzle():
    source = """
        MOV * T0.X, T1.X, BS:VEC_111
      ;                   ^^^^^^^^^^ error: illegal-modifiers
    """
    check(source, arch="redwood")


def test_two_sources_take_them_all():
    source = """
        ADD_SAT * T0.X (MASKED) / 2.0, -|T1.X|, |T1.Y|,
    """
    check(source, arch="redwood")
