from tests.marked import check


def test_a_fault_of_one_family_alone_is_not_reported():
    source = """
        MOV T0.X, T1.X,
      ; ^^^ information: unchecked
        MOV * T2.X, T1.X,
    """
    check(source, arch=None)


def test_the_code_tells_its_family():
    source = """
        MEM_RAT_CACHELESS STORE_DWORD T0.X, T1.X
      ; ^^^^^^^^^^^^^^^^^ information: unchecked
        ALU clause starting at 4:
        SIN * T0.X, T1.X,
      ; ^^^ error: incomplete-idiom
    """
    check(source, arch=None)


def test_of_two_families_with_one_finding_the_milder_is_believed():
    source = """
        SIN T0.X, T1.X,
      ; ^^^ information: unchecked
        SIN T0.Y (MASKED), T2.Y,
      ; ^^^ warning: inconsistent-idiom
        SIN * T0.Z (MASKED), T1.X,
    """
    check(source, arch=None)


def test_a_group_too_crowded_for_any_family_is_reported():
    source = """
        MOV T0.X, T1.X,
      ; ^^^ information: unchecked
        MOV T2.X, T1.X,
        MOV * T3.X, T1.X,
      ; ^^^ error: slot-conflict
    """
    check(source, arch=None)
