from tests.marked import check


def test_a_second_pop():
    source = """
        ALU clause starting at 4:
        LDS_READ_RET * OQAP, T0.X
        MOV * T0.X, OQAP,
        MOV * T1.X, OQAP,
      ;             ^^^^ error: empty-queue
    """
    check(source, arch="redwood")


def test_compare_and_store_pushes_without_saying_so():
    source = """
        ALU clause starting at 4:
        LDS_CMPST* T0.W, T0.X, T2.W,
        MOV * T0.X, OQAP,
    """
    check(source, arch="redwood")


def test_an_exchange_without_ret_does_not():
    source = """
        ALU clause starting at 4:
        LDS_WRXCHG * T0.W, T0.X,
        MOV * T0.X, OQAP,
      ;             ^^^^ error: empty-queue
    """
    check(source, arch="redwood")
