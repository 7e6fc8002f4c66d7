import csv

import pytest

from sass_lsp.base.findings import Severity
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language
from tests.marked import DATA

CASES = [
    pytest.param(folder, row, id=f"{folder.name} {row['name']}")
    for folder in sorted((DATA / "ordering").iterdir())
    for row in csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t")
]
# cuobjdump prints neither size.
SIZES = {"past_the_end": '.section .nv.shared.past_the_end,"aw",@nobits\n.zero 256\n'}


def faulty_lines(folder, name, kind):
    (path,) = folder.glob(f"{name}.{kind}.*")
    text = path.read_text()
    if name in SIZES:
        text = "// sass-lsp: block-size=64" + text + SIZES[name]
    findings = Document(text, choose_language(text, None)).findings()
    return {each.span.line + 1 for each in findings if each.severity <= Severity.WARNING}


@pytest.mark.parametrize(("folder", "row"), CASES)
def test_the_fault_is_found_on_its_lines_and_the_twin_is_quiet(folder, row):
    assert faulty_lines(folder, row["name"], "good") == set()
    if row["lines"] != "-":
        found = faulty_lines(folder, row["name"], "bad")
        assert found and found <= set(map(int, row["lines"].split(",")))
