from tests.marked import check


def test_a_constant_index():
    source = """
        MOV * T0.X, KC0[32].X,
      ;             ^^^^^^^^^ error: out-of-range
    """
    check(source, arch="redwood")


def test_a_sampler():
    source = """
        TEX_SAMPLE T0.XYZW, T1.XY__ RID:255 SID:32 CT:NNUN
      ;                                     ^^^^^^ error: out-of-range
    """
    check(source, arch="redwood")


def test_a_fetch_offset():
    source = """
        VTX_READ_32 T0.X, T1.X, 65536, #1
      ;                         ^^^^^ error: out-of-range
    """
    check(source, arch="redwood")


def test_a_literal():
    source = """
        MOV * T0.X, literal.x,
        4294967296(0.000000e+00), 0(0.000000e+00)
      ; ^^^^^^^^^^^^^^^^^^^^^^^^ error: out-of-range
    """
    check(source, arch="redwood")
