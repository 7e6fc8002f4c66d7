from tests.marked import check


def test_the_slots_of_such_a_group_are_not_trusted():
    source = """
        MOV T0.Y, T1.X,
        MOV * T0.X, T2.X,
      ; ^^^ warning: slot-order
        MOV * T3.X, PS,
    """
    check(source, arch="redwood")
