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
