from tests.marked import check


def test_another_swizzle():
    source = """
        LDS_READ_RET * OQAP, T0.X
        MOV * T0.X, OQAP, BS:VEC_120/SCL_212
      ;                   ^^^^^^^^^^^^^^^^^^ warning: queue-read-slot
    """
    check(source, arch="redwood")
