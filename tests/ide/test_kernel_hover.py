"""Names, parameters and source lines in a hover."""

import pytest

from sass_lsp.base.locations import Point
from sass_lsp.cli.main import main
from sass_lsp.ide.hover import hover
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language
from tests.binaries import AMDGCN, assembled, compiled
from tools import vendor

SASS = """.target sm_90
.section .text._Z5scalePfPKfif,"ax",@progbits
{}
ULDC.64 UR4, c[0x0][0x218] ;
LDC R0, c[0x0][0x214] ;"""


def hover_on(text, word, path=None):
    line = next(number for number, each in enumerate(text.split("\n")) if word in each)
    document = Document(text, choose_language(text), path=path)
    return " ".join(hover(document, Point(line, document.lines[line].index(word) + 1)).text.split())


def test_a_parameter_by_the_kernels_name():
    assert "param parameter 2: float const*" in hover_on(SASS.format(""), "c[0x0][0x218]")
    assert "bytes 4 to 7 of parameter 1: float*" in hover_on(SASS.format(""), "c[0x0][0x214]")
    assert hover_on(SASS.format(""), "_Z5scale") == "scale(float*, float const*, int, float)"


def test_a_parameter_by_the_remarks_of_disassemble():
    remarks = "// parameter at 0x0: 4 bytes\n// parameter at 0x4: 4 bytes\n// parameter at 0x8: 24 bytes"
    assert "bytes 0 to 7 of parameter 3" in hover_on(
        SASS.format(remarks).replace("_Z5scalePfPKfif", "k"), "c[0x0][0x218]"
    )


def test_a_parameter_by_nv_info(tmp_path):
    listing = vendor.run("nvdisasm", compiled(tmp_path, "-arch=sm_80", "-cubin")).stdout
    assert "parameter 4" in hover_on(listing.replace("_Z5scalePfPKfif", "k"), "c[0x0][0x174]")


def test_a_kernel_argument_by_the_metadata():
    source = AMDGCN.format(chip="gfx906", wait="")
    assert "param parameter 2: int n" in hover_on(source, "s_load_dword")
    assert "param " not in hover_on(source.replace("  s_load", "s_mov_b32 s0, 0\ns_load"), "s_load_dword")


@pytest.mark.parametrize(("name", "is_quoted"), [("k.cu", True), ("../outside.cu", False)])
def test_a_source_line_is_quoted_only_from_the_project(tmp_path, name, is_quoted):
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / name).write_text("first();\nsecond();\n")
    text = hover_on(SASS.format(f'//## File "{name}", line 2'), "ULDC", tmp_path / "project/k.sass")
    assert (".cu:2" in text, "second();" in text) == (True, is_quoted)


def test_each_kernel_of_a_disassembly_has_its_own_parameters(llvm_mc, tmp_path, capsys):
    for name in ("_Z5scalePfi", "_Z5otherPfj"):
        source = AMDGCN.format(chip="gfx906", wait="").replace("_Z5scalePfi", name)
        source = source.replace("s4", "s3") if "other" in name else source
        main(["disassemble", str(assembled(llvm_mc, tmp_path / "k.o", source))])
    listing = capsys.readouterr().out
    assert "parameter 2: int n" in hover_on(listing, "s_load_dword s4")
    assert "parameter 2: unsigned int n" in hover_on(listing, "s_load_dword s3")
