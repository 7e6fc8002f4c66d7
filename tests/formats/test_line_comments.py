import pytest

from sass_lsp.formats.line_comments import LineComments

NVDISASM = '\t//## File "/s/a.h", line 3 inlined at "/s/k.cu", line 8\n\t//## File "/s/k.cu", line 8\nNOP ;\nNOP ;'
LLC = '\t.file 1 "/s" "k.cu"\n\t.file 2 "/s" "a.h"\n\t.loc 2 3 5 ; a.h:3:5 @[ k.cu:8:3 ]\ns_nop 0\ns_nop 0'
OURS = "; /s/a.h:3 inlined at /s/k.cu:8\ns_nop 0\ns_nop 0"


@pytest.mark.parametrize("text", [NVDISASM, LLC, OURS])
def test_a_line_with_the_call_that_it_was_inlined_at(text):
    lines, frames = text.split("\n"), (("/s/a.h", 3), ("/s/k.cu", 8))
    assert LineComments(lines).frames_at(len(lines) - 1) == frames
    assert list(LineComments(lines).runs()) == [(range(len(lines) - 2, len(lines)), frames)]


def test_a_line_does_not_reach_into_the_next_function():
    lines = [*NVDISASM.split("\n"), '\t.section\t.text.other,"ax",@progbits', "NOP ;"]
    assert LineComments(lines).frames_at(len(lines) - 1) == ()


def test_nor_into_the_descriptor():
    lines = [*OURS.split("\n"), "\t.amdhsa_kernel k", "\t.end_amdhsa_kernel"]
    assert [run for run, _ in LineComments(lines).runs()] == [range(1, 3)]


def test_each_line_is_read_once_however_many_are_asked_about():
    class Counted(list):
        reads = 0

        def __getitem__(self, number):
            self.reads += 1
            return super().__getitem__(number)

    lines = Counted(["; k.hip:3", *["s_nop 0"] * 1000])
    comments = LineComments(lines)
    assert {comments.frames_at(number) for number in range(len(lines))} == {(("k.hip", 3),)}
    assert lines.reads == len(lines)
