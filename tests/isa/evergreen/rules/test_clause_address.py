from tests.marked import check


def test_a_misnumbered_header_is_one_finding():
    source = """
        k:
        ALU 0, @2, KC0[], KC1[]
        CF_END
        ALU clause starting at 3:
      ; ^^^^^^^^^^^^^^^^^^^^^^^^^ error: clause-address
        MOV * T0.X, T1.X,
    """
    check(source, arch="redwood")


def test_a_clause_of_the_other_kind():
    source = """
        k:
        TEX 0 @2
      ;       ^^ error: clause-address
        CF_END
        ALU clause starting at 2:
        MOV * T0.X, T1.X,
    """
    check(source, arch="redwood")


def test_the_addresses_of_a_function_that_ends_in_a_clause_mean_nothing():
    source = """
        k:
        ALU 0, @0, KC0[], KC1[]
        LDS_WRITE * T0.X, T0.Y,
        RETURN
    """
    check(source, arch="redwood")
