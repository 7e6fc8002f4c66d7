"""The words are llc's, but for the modifiers that it never emits, whose bits are worked out in place."""

import random

import pytest

from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.ide.explain import explain

MOV = 0x00000C9080000001  # MOV * T0.X, T1.X,


@pytest.mark.parametrize(
    ("text", "word", "reads", "writes"),
    [
        ("CNDE_INT * T0.W, T2.W, T1.W, 0.0,", "0x600380f881802c02", ["T2.W", "T1.W"], ["T0.W"]),
        ("ADD_INT * T2.W, KC0[2].Y, PV.W,", "0x60401a10819fc482", ["PV.W"], ["T2.W"]),
        ("LDS_READ_RET * OQAP, T0.W", "0x0642200080000c00", ["T0.W"], ["OQAP"]),
        ("PRED_SETE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,", "0x00002104801f0cfe", ["PV.W"], ["ExecMask"]),
        ("MOV * T0.X, T(0 + AR.x).X+,", "0x00000c9080000200", ["T(0 + AR.x).X", "AR.x"], ["T0.X"]),
        ("MOV_SAT * T0.X / 2.0, -|T1.X|,", f"{MOV | 1 << 63 | 3 << 37 | 1 << 32 | 1 << 12:#018x}", ["T1.X"], ["T0.X"]),
        ("VTX_READ_64 T21.XY, T21.X, 0, #1", "0x0000000000080000175f901520150140", ["T21.X"], ["T21.X", "T21.Y"]),
    ],
)
def test_both_ways(text, word, reads, writes):
    for explanation in (explain(text, Family.EVERGREEN), explain(word, Family.EVERGREEN)):
        assert (explanation.text, explanation.word, explanation.findings) == (text, word, [])
        assert (explanation.reads, explanation.writes) == (reads, writes)
        assert sum(field.bits.place(field.value) for field in explanation.fields) == int(word, 16)


@pytest.mark.parametrize(
    ("kind", "word", "text"),
    [
        ("cf", "0xa02c000080000004", "ALU 11, @4, KC0[CB0:0-32], KC1[]"),
        ("cf", "0x95e0100000802020", "MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X, 1"),
        ("literal", "0x0000001000000002", "2(2.802597e-45), 16(2.242078e-44)"),
    ],
)
def test_a_word_of_another_class_is_named_as_such(kind, word, text):
    assert explain(f"{kind} {word}", Family.EVERGREEN).text == text
    assert explain(text, Family.EVERGREEN).word == word


def test_a_lone_line_has_no_group_to_be_wrong_in():
    assert explain("CNDE_INT T0.Y, PS, PV.W, literal.x,", Family.EVERGREEN).findings == []


@pytest.mark.parametrize("family", Family)
def test_any_word_is_decoded_to_text_that_reads_back_or_is_refused(family):
    source = random.Random(3)
    decoded = 0
    for _ in range(3000):
        kind, bits = source.choice([("alu", 64), ("cf", 64), ("fetch", 96)])
        explanation = explain(f"{kind} {source.getrandbits(bits) & source.getrandbits(bits):#x}", family)
        if explanation.text is None:
            assert explanation.findings
        elif not explanation.findings:
            assert explain(explanation.text, family).text == explanation.text
            decoded += 1
    assert decoded > 200


def test_what_the_line_alone_proves_is_reported():
    assert [f.code for f in explain("SIN * T0.X, T1.X, BS:VEC_210", Family.EVERGREEN).findings] == ["trans-swizzle"]
