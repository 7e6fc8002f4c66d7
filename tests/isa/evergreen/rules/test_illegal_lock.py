from tests.marked import check


def test_a_size_that_is_no_mode():
    source = """
        ALU 0, @4, KC0[CB0:0-16], KC1[CB1:0-48]
      ;                           ^^^^^^^^^^^^^ error: illegal-lock
    """
    check(source, arch="redwood")
