from tests.marked import check


def test_another_predicate():
    source = """
        PRED_SETE_INT * Pred,PredicateBit (MASKED), T1.X, 0.0,
        MOV * T0.X, T1.X, Pred_sel_one
        MOV * T2.X, PV.X,
      ;             ^^^^ warning: doubtful-producer
    """
    check(source, arch="redwood")


def test_the_same_predicate():
    source = """
        PRED_SETE_INT * Pred,PredicateBit (MASKED), T1.X, 0.0,
        MOV * T0.X, T1.X, Pred_sel_one
        MOV * T2.X, PV.X, Pred_sel_one
    """
    check(source, arch="redwood")


def test_a_dot_product_is_in_x_only():
    source = """
        DOT4 T0.X (MASKED), T1.X, T2.X,
        DOT4 T0.Y, T1.Y, T2.Y,
        DOT4 T0.Z (MASKED), T1.Z, T2.Z,
        DOT4 * T0.W (MASKED), T1.W, T2.W,
        ADD * T3.X, PV.X, PV.Y,
      ;                   ^^^^ warning: doubtful-producer
    """
    check(source, arch="redwood")
