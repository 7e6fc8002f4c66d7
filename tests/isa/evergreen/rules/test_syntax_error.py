from tests.marked import check


def test_a_broken_line_hides_its_neighbours_from_the_group_rules():
    source = """
        ALU clause starting at 4:
        MOV T0.X, KC0[2.Y,
      ;              ^ error: syntax-error
        MOV * T0.X, PV.Z,
    """
    check(source, arch="redwood")


def test_labels_directives_and_comments():
    source = """
        "a-b": ; @a-b
        .section .AMDGPU.config,"",@progbits
        ; %bb.0:
        CF_END
    """
    check(source, arch="redwood")
