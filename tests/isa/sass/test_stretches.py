import random

import pytest

from sass_lsp.base.locations import Point
from sass_lsp.isa.sass import check, frontend, stretches
from sass_lsp.isa.sass import function as kernels
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import DEFAULT_LANGUAGE
from tests.marked import DATA, EXAMPLES
from tools.fuzz import damage

FILES = [
    DATA / "kernels.nvdisasm.sass",
    DATA / "kernels.cuobjdump.sass",
    DATA / "saxpy.sm_61.cuobjdump.sass",
    DATA / "saxpy.tokens.sass",
    DATA / "saxpy.turingas.txt",
    EXAMPLES / "forgotten-wait.cuasm",
]


def cut_from(monkeypatch, lines):
    check.kernel_of.cache_clear()
    for module in (kernels, frontend):
        monkeypatch.setattr(module, "SHORTEST_CUT_KERNEL", lines)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_kernel_read_in_stretches_has_the_findings_of_one_read_whole(monkeypatch, path):
    monkeypatch.setattr(stretches, "_LINES_A_CUT", 2)
    document, chance = Document(path.read_text(), DEFAULT_LANGUAGE), random.Random(path.name)
    for _ in range(12):
        cut_from(monkeypatch, 1)
        damage(document, chance)
        document.edit(Point(3, 0), Point(3, 0), "\n")
        found = document.findings()
        cut_from(monkeypatch, 10**9)
        assert found == Document("\n".join(document.lines), DEFAULT_LANGUAGE).findings()


def test_an_edit_in_a_long_kernel_reads_a_small_part_of_it_again(monkeypatch):
    code = [f"[B------:R-:W-:-:S05]  MOV R1, {number:#x} ;" for number in range(8000)]
    document = Document("\n".join(["// sass-lsp: arch=sm_90", *code]), DEFAULT_LANGUAGE)
    assert document.findings() == []
    check.kernel_of.cache_clear()
    counts, read = [], stretches.read_whole
    monkeypatch.setattr(stretches, "read_whole", lambda texts, *rest: counts.append(len(texts)) or read(texts, *rest))
    document.edit(Point(4000, 0), Point(4000, 0), "[B------:R-:W2:-:S05]  LDS R1, [R0] ;\n")
    assert [(finding.code, finding.span.line) for finding in document.findings()] == [("write-after-write", 4001)]
    assert 0 < sum(counts) < 3000
