import json

import pytest

from sass_lsp.features.hover import hover
from tests.marked import at_cursor

KEYS = ["text", "key", "word", "reads", "writes", "fields", "diagnostics"]


def test_it_shows_what_hover_shows(run):
    assert (
        run("explain", "--arch", "sm_90", "LDS.64 R6, [R0]").out == hover(*at_cursor("$0LDS.64 R6, [R0]")).text + "\n"
    )


def test_json_has_one_object_a_line_whatever_is_wrong(run):
    lines = [b"EXIT", b"", b"FROB R0", b"MOV R0, [", b"0x0", b"0x" + b"f" * 33, b"\xff", b"label:", b"BRA `(far)"]
    result = run("explain", "--arch", "sm_90", "--json", "-", stdin=b"\n".join(lines))
    records = [json.loads(line) for line in result.out.splitlines()]
    assert [list(record) for record in records] == [KEYS] * len(lines)
    assert [record["word"] is not None for record in records] == [True] + [False] * 8
    assert [[(found["line"], found["code"]) for found in record["diagnostics"]] for record in records] == [
        [],
        [(2, "syntax-error")],
        [(3, "unknown-mnemonic")],
        [(4, "syntax-error")],
        [(5, "unknown-mnemonic")],
        [(6, "out-of-range")],
        [(7, "syntax-error")],
        [(8, "syntax-error")],
        [],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "0x000e220000000a0000008600ff067b82",
        "[B------:R-:W0:-:S01] LDC.64 R6, c[0x0][0x218] ;",
        "--:-:0:-:1 LDC.64 R6, c[0x0][0x218]",
        "LDC.64 R6, c[0x0][0x218] &wr=0x0 ?trans1;",
        "/*0080*/ LDC.64 R6, c[0x0][0x218] ; /* 0x00008600ff067b82 */ /* 0x000e220000000a00 */",
    ],
)
def test_a_word_and_each_notation_agree(run, text):
    record = json.loads(run("explain", "--json", text).out)
    assert record["word"] == "0x000e220000000a0000008600ff067b82"
    assert (record["text"], record["writes"], record["diagnostics"]) == ("LDC.64 R6, c[0x0][0x218]", ["R6", "R7"], [])
    assert {"name": "dst", "bits": [[16, 23]], "value": 6} in record["fields"]


def test_a_wrong_instruction_fails_with_its_finding(run):
    result = run("explain", "LDS.64 R7, [R0]")
    assert result.status == 1
    assert "error[misaligned-register]" in result.out


def test_a_chip_without_a_table_is_no_success(run):
    result = run("explain", "--arch", "sm_80", "EXIT")
    assert result.status == 1
    assert "sm_90 and sm_90a" in result.out
