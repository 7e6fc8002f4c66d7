from tests.marked import check


def test_beyond_a_lock_of_sixteen():
    source = """
        ALU 0, @2, KC0[CB0:0-16], KC1[]
        CF_END
        ALU clause starting at 2:
        ADD * T0.X, KC0[15].X, KC0[16].X,
      ;                        ^^^^^^^^^ error: unlocked-constant
    """
    check(source, arch="redwood")
