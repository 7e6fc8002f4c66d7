from sass_lsp.base.locations import Point
from tests.marked import DATA, check, open_document


def test_the_highest_register_is_reported_once():
    (finding,) = check("""
        .section .text.k,"ax",@progbits
        .sectioninfo @"SHI_REGISTERS=8"
        [B------:R-:W-:-:S05]  MOV R9, RZ ;
        [B------:R-:W0:-:S05]  LDS.128 R8, [RZ] ;
        //                             ^^ error: register-count
    """)
    assert finding.help == "declare at least 14 registers"


def test_the_last_two_are_a_warning_and_another_kernels_count_does_not_apply():
    check("""
        .section .text.a,"ax",@progbits
        .sectioninfo @"SHI_REGISTERS=8"
        [B------:R-:W-:-:S05]  MOV R6, RZ ;
        //                         ^^ warning: register-count
        .section .text.b,"ax",@progbits
        [B------:R-:W-:-:S05]  MOV R60, RZ ;
    """)


def test_a_kernel_may_raise_its_count():
    check("""
        .section .text.k,"ax",@progbits
        .sectioninfo @"SHI_REGISTERS=32"
        [B------:R-:W0:-:S05]  USETMAXREG.TRY_ALLOC.CTAPOOL UP0, 0xe8 ;
        [B------:R-:W-:-:S05]  MOV R200, RZ ;
    """)


def test_the_count_in_the_info_section_follows_an_edit():
    document = open_document((DATA / "kernels.nvdisasm.sass").read_text(), None)
    assert document.findings() == []
    number = next(number for number, line in enumerate(document.lines) if "index@(reduce)" in line) + 1
    column = document.lines[number].index("0x000000")
    document.edit(Point(number, column), Point(number, column + 10), "0x00000008")
    assert [finding.code for finding in document.findings()] == ["register-count"]


def test_each_chip_of_a_dump_has_its_own_resource_usage():
    def part(chip, count):
        return [
            "Resource usage:",
            " Function k:",
            f"  REG:{count} STACK:0 SHARED:0 LOCAL:0 CONSTANT[0]:368 TEXTURE:0 SURFACE:0 SAMPLER:0",
            f"\tcode for sm_{chip}",
            "\t\tFunction : k",
            f'\t.headerflags\t@"EF_CUDA_SM{chip}"',
            "[B------:R-:W-:-:S05]  MOV R20, RZ ;",
        ]

    findings = open_document("\n".join(part(80, 24) + part(86, 16) + part(90, 32)), None).findings()
    assert [(each.code, each.span.line) for each in findings] == [("register-count", 13)]
