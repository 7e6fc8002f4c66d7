from tests.marked import EXAMPLES, open_document


def outline(text, arch=None):
    document = open_document(text, arch)

    def row(section):
        line, start, end = section.name
        return section.kind.name, document.lines[line][start:end], line, section.last_line

    return [(row(section), [row(label) for label in section.labels]) for section in document.frontend.sections()]


def test_kernels_hold_their_labels_and_a_banner_belongs_to_what_follows():
    text = ".section .nv.info\n.byte 0x01\n\n//--- k\n.section .text.k\nk:\nNOP ;\n.L_0:\nEXIT ;\n"
    assert outline(text, "sm_90") == [
        (("DATA", ".nv.info", 0, 1), []),
        (("KERNEL", "k", 4, 8), [("LABEL", "k", 5, 6), ("LABEL", ".L_0", 7, 8)]),
    ]


def test_cuobjdump():
    assert [row[:2] for row, _ in outline((EXAMPLES / "saxpy.cuobjdump.sass").read_text())] == [("KERNEL", "saxpy")]


def test_evergreen_clauses():
    text = "k:\nALU 0, @4, KC0[], KC1[]\nCF_END\nALU clause starting at 4:\nMOV * T0.X, 1.0,"
    assert outline(text) == [(("KERNEL", "k", 0, 4), [("LABEL", "ALU clause starting at 4", 3, 4)])]
