from tests.marked import check


def test_a_misspelling():
    source = """
        ADD_IMT * T0.X, T1.X, T2.X,
      ; ^^^^^^^ error: unknown-mnemonic
    """
    check(source, arch="redwood")


def test_an_opcode_of_a_later_family():
    source = """
        BFE_INT * T0.X, T1.X, 0.0, 1,
      ; ^^^^^^^ error: unknown-mnemonic
    """
    check(source, arch="rv770")


def test_a_store_of_another_family():
    source = """
        MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X, 1
      ;                   ^^^^^^^^^ error: unknown-mnemonic
    """
    check(source, arch="cayman")


def test_amds_names_and_any_case_are_accepted():
    source = """
        lshl_int T0.X, t1.x, 1,
        SQRT_IEEE * T0.Y, T1.X,
    """
    check(source, arch="redwood")
