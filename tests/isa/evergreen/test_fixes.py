"""Which fixes are certain, and what they do to a line's comments."""

import re

import pytest

from sass_lsp.ide.fixes import apply, apply_certain
from sass_lsp.isa.evergreen.language import Evergreen
from sass_lsp.workspace.document import Document
from tests.marked import DATA

CONFLICT = ["MOV T0.X, T1.X,", "MOV * T0.Y, T2.X,"]
MISCOUNTED = ["ALU 3, @2, KC0[], KC1[]", "CF_END", "ALU clause starting at 2:", "MOV * T0.X, T1.X,"]
UNTERMINATED = ["ALU clause starting at 2:", "MOV T0.X, literal.x,", "1(1.401298e-45), 0(0.000000e+00)"]
END = "ALU clause starting at 3:"
# On Cayman both are in vector slots. Elsewhere the second is in slot t, which reads in other cycles.
BY_FAMILY = ["ADD T0.X, T1.X, T3.X,", "RECIP_IEEE * T0.Y, T2.X, BS:VEC_021/SCL_122"]


def opened(lines, arch=None):
    return Document("\n".join(lines), Evergreen(), arch)


def certainties(lines, arch=None):
    return [finding.fix.certain for finding in opened(lines, arch).findings() if finding.fix]


def checks(lines, *chips, options="--match-full-lines", prefix="CHECK"):
    runs = [f"; RUN: llc -mtriple=r600 -mcpu={chip} < %s | FileCheck {options} %s" for chip in chips]
    return [*runs, f"; {prefix}: ALU clause starting at 9:", *(f"; {prefix}-NEXT: {line}" for line in lines)]


@pytest.mark.parametrize("lines", [CONFLICT, [*MISCOUNTED, END], UNTERMINATED])
def test_a_fix_that_every_family_wants_is_certain(lines):
    assert certainties(lines) == certainties(lines, "redwood") == [True]


def test_a_guessed_family_is_not_enough_if_another_wants_another_fix():
    assert certainties(BY_FAMILY, "redwood") == [True]
    assert certainties(BY_FAMILY) == [False]


def test_a_check_line_is_fixed_only_if_each_of_its_run_lines_wants_that():
    assert certainties(checks(BY_FAMILY, "redwood")) == [True]
    assert certainties(checks(CONFLICT, "redwood", "cayman")) == [True]
    assert set(certainties(checks(BY_FAMILY, "redwood", "cayman"))) == {False}


def test_the_run_line_of_another_prefix_has_no_say():
    other = "; RUN: llc -mtriple=r600 -mcpu=cayman < %s | FileCheck --check-prefix=CM %s"
    assert certainties([other, *checks(BY_FAMILY, "redwood")]) == [True]


@pytest.mark.parametrize(
    "lines",
    [[f"{line} BS:VEC_201" for line in CONFLICT], [*MISCOUNTED, END], UNTERMINATED[1:]],
)
def test_a_fix_to_a_pattern_is_only_offered(lines):
    def test_file(options):
        found = checks(lines, "redwood", options=options)
        return [found[0], found[2].replace("-NEXT", ""), *found[3:]] if lines[0].startswith("ALU") else found

    assert certainties(test_file("--match-full-lines")) == [True]
    assert certainties(test_file("")) == [False]


@pytest.mark.parametrize("lines", [MISCOUNTED, UNTERMINATED[:1] + CONFLICT[:1]])
def test_a_listing_that_stops_in_a_clause_may_be_cut_off(lines):
    assert certainties(lines, "redwood") == [False]
    assert certainties([*lines, ".Lfunc_end0:"], "redwood") == [True]


def test_no_count_is_offered_that_does_not_fit():
    fetches = ["VTX_READ_32 T0.X, T1.X, 0, #1"] * 9
    lines = ["TEX 0 @2", "CF_END", "Fetch clause starting at 2:", *fetches, ".Lfunc_end0:"]
    assert certainties(lines, "redwood") == [True]
    assert certainties(lines, "r600") == []


def test_an_interpolation_keeps_its_swizzle():
    document = opened(["MOV T0.X, T2.X, BS:VEC_201", "INTERP_XY * T0.Y, T1.X, ARRAY_BASE,"], "redwood")
    assert apply_certain(document)[0] == 1
    assert document.lines[1] == "INTERP_XY * T0.Y, T1.X, ARRAY_BASE,"


def test_comments_stay():
    document = opened(["MOV T0.X, T1.X, ; one", 'MOV * T0.Y, T2.X,; "two"'], "redwood")
    assert apply_certain(document)[0] == 1
    assert [line.partition(";")[2] for line in document.lines] == [" one", ' "two"']


LLC = (DATA / "evergreen/redwood.s").read_text().split("\n")
# A line of llc's, how to spoil its text, and the byte and bits that then differ in its word.
SLIPS = [
    (r"\tALU 28, @67", ("28", "29"), 6, 0x04),
    (r"\t  ADD_INT \* T0.W, KC0\[2\].Y, literal.x", (" *", ""), 3, 0x80),
    (r"\t  MOV \* T0.Y, T2.X,  BS:VEC_120", ("BS:VEC_120/SCL_212", ""), 6, 0x08),
]


def spoilt(pattern, slip, byte, bits):
    number = next(number for number, line in enumerate(LLC) if re.match(pattern, line))
    text, _, listed = LLC[number].partition("encoding: [")
    word = [int(each, 16) ^ bits * (place == byte) for place, each in enumerate(listed[:-1].split(","))]
    line = f"{text.replace(*slip, 1)}encoding: [{','.join(f'{each:#04x}' for each in word)}]"
    return [*LLC[:number], line, *LLC[number + 1 :]]


@pytest.mark.parametrize(("pattern", "slip", "byte", "bits"), SLIPS[:2])
@pytest.mark.parametrize("is_word_spoilt", [False, True])
def test_a_fix_gives_back_llcs_text_and_word(pattern, slip, byte, bits, is_word_spoilt):
    document = opened(spoilt(pattern, slip, byte, bits * is_word_spoilt), "redwood")
    assert apply_certain(document)[0] == 1
    assert document.lines == LLC


def test_a_new_swizzle_goes_into_the_word():
    document = opened(spoilt(*SLIPS[2]), "redwood")
    assert apply_certain(document)[0] == 1
    assert list(map(str.split, document.lines)) == list(map(str.split, LLC))


def test_a_word_with_a_third_value_leaves_the_fix_to_the_user():
    document = opened(spoilt(*SLIPS[0][:3], 0x08), "redwood")
    (finding,) = document.findings()
    assert not finding.fix.certain
    apply(document, finding.fix.edits)
    assert document.lines == LLC


def test_a_word_that_cannot_be_updated_leaves_the_fix_to_the_user():
    assert certainties([f"{line} ; encoding: [0x01,A,A]" for line in CONFLICT], "redwood") == [False]
