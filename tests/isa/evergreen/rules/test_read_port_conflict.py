from tests.marked import check


def test_slot_t_shares_the_ports():
    source = """
        MOV T0.X, T3.X,
        CNDE * T1.X, T1.Y, T1.Z, T2.X,
      ;                          ^^^^ error: read-port-conflict
    """
    check(source, arch="redwood")


def test_one_register_may_be_shared():
    source = """
        MOV T0.X, T1.X,
        MOV * T0.Y, T1.X,
    """
    check(source, arch="redwood")


def test_a_repeated_first_source_is_read_once():
    source = """
        ADD T0.X, T1.X, T1.X,
        ADD * T0.Y, 1.0, T2.X,
    """
    check(source, arch="redwood")
