from tests.marked import check


def test_the_predicate_does_not_outlive_its_clause():
    source = """
        ALU clause starting at 4:
        PRED_SETE_INT * Pred,PredicateBit (MASKED), T1.X, 0.0,
        ALU clause starting at 5:
        MOV * T0.X, T1.X, Pred_sel_zero
      ;                   ^^^^^^^^^^^^^ warning: unset-predicate
    """
    check(source, arch="redwood")
