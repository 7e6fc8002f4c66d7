from tests.marked import check


def test_before_its_literals():
    source = """
        MOV T0.X, literal.x,
      ; ^^^ error: unterminated-group
        2(2.802597e-45), 0(0.000000e+00)
    """
    check(source, arch="redwood")


def test_a_fragment_may_go_on():
    source = """
        MOV T0.X, T1.X,
    """
    check(source, arch="redwood")
