from sass_lsp.base.line_kinds import lines_unlike


def test_lines_unlike_the_usual_are_found_at_either_end_and_when_empty():
    assert list(lines_unlike(["", "ab", "a", "b", "a", ""], r"a\n")) == [0, 1, 3, 5]
    assert list(lines_unlike(["a", "ab"], "a")) == []
    assert list(lines_unlike([], "a")) == []
