from tests.marked import check


def test_work_behind_a_kill():
    source = """
        KILLGT * T0.X (MASKED), 0.0, T1.X,
        MOV * T0.X, T1.X,
      ; ^^^ warning: clause-goes-on
    """
    check(source, arch="redwood")


def test_work_behind_a_branch_condition():
    source = """
        PRED_SETE_INT * ExecMask,PredicateBit (MASKED), T1.X, 0.0,
        NOT_INT * T0.X, T1.X,
      ; ^^^^^^^ warning: clause-goes-on
    """
    check(source, arch="redwood")


def test_copies_behind_it_as_llc_leaves_them_at_o0():
    source = """
        PRED_SETE_INT * ExecMask,PredicateBit (MASKED), T1.X, 0.0,
        MOV * T0.X, T1.X,
      ; ^^^ hint: clause-goes-on
    """
    check(source, arch="redwood")
