from tests.marked import check


def test_in_the_first_group_of_a_clause():
    source = """
        ALU clause starting at 4:
        MOV * T0.X, T1.X,
        ALU clause starting at 5:
        MOV * T0.X, PV.X,
      ;             ^^^^ error: no-producer
    """
    check(source, arch="redwood")


def test_a_lone_mov_is_not_in_slot_t():
    source = """
        MOV * T0.W, T1.X,
        MOV * T2.X, PS,
      ;             ^^ error: no-producer
    """
    check(source, arch="redwood")


def test_ps_on_cayman():
    source = """
        MOV * T2.X, PS,
      ;             ^^ error: no-producer
    """
    check(source, arch="cayman")


def test_a_masked_write_and_a_literal_line_keep_it():
    source = """
        MOV * T0.W (MASKED), literal.x,
        2(2.802597e-45), 0(0.000000e+00)
        MOV * T2.X, PV.W,
    """
    check(source, arch="redwood")


def test_a_fragment_may_follow_anything():
    source = """
        MOV * T0.X, PV.Z,
    """
    check(source, arch="redwood")
