from tests.marked import check


def test_the_later_of_two_results_is_left():
    source = """
        ALU clause starting at 4:
        LDS_READ_RET * OQAP, T0.X
        LDS_READ_RET * OQAP, T0.Y
      ; ^^^^^^^^^^^^ warning: unread-queue
        MOV * T0.X, OQAP,
    """
    check(source, arch="redwood")
