from tests.marked import check


def test_whatever_the_channel():
    source = """
        VTX_READ_32 T0.X, T1.X, 0, #1
        VTX_READ_32 T2.X, T0.Y, 0, #1
      ;                   ^^^^ warning: dependent-fetch
    """
    check(source, arch="redwood")


def test_a_fetch_may_overwrite_its_own_address():
    source = """
        VTX_READ_32 T0.X, T0.X, 0, #1
    """
    check(source, arch="redwood")
