import json

import pytest

from sass_lsp.ide.hover import hover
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


def test_a_bare_mnemonic_lists_its_forms_and_chips(run):
    result = run("explain", "--arch", "sm_90", "mov")
    assert result.status == 0
    heading, *forms = result.out.strip().split("\n\n")
    assert heading.split("\n")[1:3] == ["chips   sm_70 and later", "forms   10 on sm_90"]
    assert len(forms) == 10
    assert next(form for form in forms if "(MOV_R_cx[UR][I])" in form).split("\n")[:5] == [
        "MOV R, cx[UR][imm]  (MOV_R_cx[UR][I])",
        "writes  dst R (1 slot)",
        "reads   src bank UR (2 slots)",
        "opcode  0xa02 in bits 0-11, 1 in bit 91",
        "bits    16-23 dst; 32-37 src bank; 40-53 src offset",
    ]


def test_a_bare_mnemonic_is_looked_up_on_any_chip_unless_one_is_named(run):
    assert "on sm_100" in run("explain", "UTCHMMA").out
    refused = run("explain", "--arch", "sm_75", "LDGSTS")
    assert (refused.status, "LDGSTS needs sm_80 or later" in refused.out) == (1, True)


def test_with_json_a_bare_mnemonic_is_an_instruction(run):
    assert json.loads(run("explain", "--json", "MOV").out)["diagnostics"][0]["code"] == "illegal-operands"


def test_a_form_is_shown_as_it_must_be_typed_with_its_own_chips(run):
    assert "LDG.E R, desc[UR][R.64+imm]  (" in run("explain", "LDG.E").out
    wide = next(
        form for form in run("explain", "--arch", "sm_120", "MOV").out.split("\n\n") if "MOV.64 R, imm " in form
    )
    assert "sm_70" not in wide
