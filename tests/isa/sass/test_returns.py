"""A RET leads to the address in its register, and a blind jump to any label."""

import pytest

from tests.marked import open_document

LOAD, USE, WAIT = "W2 LDS R0, [RZ]", "MOV R1, R0", "B2 NOP"
SUB = ["sub:", "RET.REL.NODEC R20 `(k)"]


def kernel(*texts):
    """Each instruction has its address, and enough of a stall."""
    lines, address = [".target sm_90", ".section .text.k", "k:"], 0
    for text in texts:
        if not text.endswith(":"):
            wait, write = ("2" if text.startswith(f"{field}2 ") else "-" for field in "BW")
            text = (
                f"[B--{wait}---:R-:W{write}:Y:S13] /*{address:04x}*/ {text.removeprefix('W2 ').removeprefix('B2 ')} ;"
            )
            address += 16
        lines.append(text)
    return "\n".join(lines)


def findings(*texts):
    """Those above a hint, by the index of their text."""
    found = open_document(kernel(*texts)).findings()
    return [(each.span.line - 3, each.code) for each in found if each.severity.label != "hint"]


@pytest.mark.parametrize(
    "way",
    [
        ["NOP", "MOV R20, 0x30", "BRA `(sub)"],
        ["MOV R8, 0x30", "IMAD.MOV.U32 R20, RZ, RZ, R8", "BRA `(sub)"],
        ["MOV R20, 0x30", "CALL.REL.NOINC `(sub)", "EXIT"],
        ["MOV R20, 0x30", "BRA `(sub)", "EXIT"],
        ["MOV R20, 32@lo((k + back@srel))", "BRA `(sub)", "EXIT", "back:"],
        ["LEPC R20, 0x30", "BRA `(sub)", "EXIT"],
    ],
    ids=" ".join,
)
def test_what_is_pending_returns_to_the_address_in_the_register(way):
    ret = "RET.ABS.NODEC R20 0x0" if "LEPC" in way[0] else SUB[1]
    assert findings(*way, LOAD, USE, "EXIT", "sub:", ret) == [(len(way) + 1, "missing-wait")]
    assert findings(*way, USE, "EXIT", "sub:", LOAD, ret) == [(len(way), "missing-wait")]
    assert findings(*way, WAIT, USE, "EXIT", "sub:", LOAD, ret) == []


def test_a_call_that_returns_elsewhere_does_not_run_on():
    assert findings(LOAD, "MOV R20, 0x40", "CALL.REL.NOINC `(sub)", USE, WAIT, "EXIT", *SUB) == []


def test_one_call_by_hand_gets_nothing_of_another():
    first, second = ["MOV R20, 0x30", "BRA `(sub)"], ["MOV R20, 0x60", "BRA `(sub)"]
    assert findings(LOAD, *first, WAIT, *second, USE, "EXIT", *SUB) == []


def test_a_guarded_move_chooses_between_two_addresses():
    way = ["MOV R20, 0x30", "@P0 MOV R20, 0x50", "BRA `(sub)"]
    found = findings(*way, USE, "EXIT", USE, "EXIT", "sub:", LOAD, SUB[1])
    assert found == [(3, "missing-wait"), (5, "missing-wait")]


def test_an_earlier_value_is_no_address_if_the_move_has_the_guard_of_the_call():
    way = ["MOV R20, 0x60", LOAD, "@P0 MOV R20, 0x40", "@P0 CALL.REL.NOINC `(sub)"]
    assert findings(*way, WAIT, "NOP", USE, "EXIT", *SUB) == []


def test_a_computed_address_may_be_that_of_any_line():
    way = ["MOV R20, 0x20", "CALL.REL.NOINC `(sub)", "EXIT"]
    assert findings(*way, LOAD, USE, "EXIT", "sub:", "IADD3 R20, R20, 0x10, RZ", SUB[1]) == [(4, "missing-wait")]
    assert findings(*way, LOAD, USE, "EXIT", *SUB) == []


def test_a_blind_jump_may_enter_a_label_under_another_condition():
    body = ["body:", LOAD, "@!P0 BRA `(use)", WAIT, "use:", USE, "EXIT"]
    assert findings("@P0 BRA `(body)", "BRX R4 -0x20", *body) == [(7, "missing-wait")]
    assert findings("@P0 BRA `(body)", "EXIT", *body) == []


def test_a_broken_move_leaves_no_earlier_value_for_an_address():
    way = ["MOV R20, 0x40", "MOV R20,, 0x30", "CALL.REL.NOINC `(sub)"]
    assert findings(*way, WAIT, USE, "EXIT", "sub:", LOAD, SUB[1]) == [(1, "syntax-error")]
