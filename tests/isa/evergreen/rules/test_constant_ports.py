from tests.marked import check


def test_r600_counts_channels():
    source = """
        CNDE T0.X, KC0[0].X, KC0[0].Z, KC0[1].X,
        ADD * T0.Y, KC0[2].X, KC0[3].X,
      ;                       ^^^^^^^^ error: constant-ports
    """
    check(source, arch="r600")


def test_later_families_count_halves():
    source = """
        ADD T0.X, KC0[0].X, KC0[0].Y,
        ADD T0.Y, KC0[1].Z, KC0[1].W,
        MOV * T0.Z, KC1[0].X,
      ;             ^^^^^^^^ error: constant-ports
    """
    check(source, arch="redwood")
