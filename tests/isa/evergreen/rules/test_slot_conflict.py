from tests.marked import check


def test_a_third_on_one_channel():
    source = """
        MOV T0.X, T1.X,
        MOV T2.X, T1.X,
        MOV * T3.X, T1.X,
      ; ^^^ error: slot-conflict
    """
    check(source, arch="redwood")


def test_a_vector_only_opcode_whose_channel_is_taken():
    source = """
        MOV T0.X, T1.X,
        BCNT_INT * T2.X, T1.X,
      ; ^^^^^^^^ error: slot-conflict
    """
    check(source, arch="redwood")


def test_cayman_has_no_slot_t():
    source = """
        MOV T0.X, T1.X,
        MOV * T2.X, T1.X,
      ; ^^^ error: slot-conflict
    """
    check(source, arch="cayman")
