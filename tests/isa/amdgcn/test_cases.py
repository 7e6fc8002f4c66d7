"""Small kernels with one fault each, of kinds that people have shipped, and the same kernels mended."""

import csv

import pytest

from tests.marked import DATA, open_document

FOLDER = DATA / "amdgcn" / "cases"
ROWS = list(csv.DictReader((FOLDER / "index.tsv").read_text().splitlines(), delimiter="\t"))


def lines_with_findings(name, chip, blank):
    findings = open_document((FOLDER / name).read_text().replace(" ", blank), chip).findings()
    return [each.span.line + 1 for each in findings]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
@pytest.mark.parametrize("blank", [" ", "\N{NO-BREAK SPACE}"])
def test_the_fault_is_found_and_the_mended_kernel_is_clean(row, blank):
    assert lines_with_findings(f"{row['name']}.good.s", row["chip"], blank) == []
    if row["lines"] != "-":
        (line,) = lines_with_findings(f"{row['name']}.bad.s", row["chip"], blank)
        assert str(line) in row["lines"].split(",")
