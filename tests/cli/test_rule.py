from sass_lsp.workspace.languages import LANGUAGES


def test_the_list_has_a_line_a_rule(run):
    rows = [line.split()[0] for line in run("rule").out.splitlines() if line.startswith("  ")]
    assert rows == [*(rule.code for language in LANGUAGES for rule in language.rules), "skipped-code", "bad-comment"]


def test_a_page_has_a_wrong_and_a_right_example(run):
    page = run("rule", "missing-wait").out
    assert "Wrong:\n\n    [B------:R-:W2" in page
    assert "    [B--2---:R-:W-" in page.partition("Right:")[2]


def test_a_misspelt_code(run):
    result = run("rule", "missing-wiat")
    assert result.status == 2
    assert "Did you mean missing-wait?" in result.err


def test_the_codes_of_failures_are_explained_too(run):
    assert "past a limit" in run("rule", "over-limit").out
