from tests.marked import check


def test_set_in_the_same_group():
    source = """
        MOVA_INT AR.x (MASKED), T1.X,
        MOV * T(0 + AR.x).Y+, T1.X,
      ;       ^^^^^^^^^^^^^^ error: unset-index
    """
    check(source, arch="redwood")
