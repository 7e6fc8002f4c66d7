import re

import pytest

from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import LANGUAGES
from sass_lsp.workspace.project import Project
from tests.marked import ROOT
from tools.rule_pages import pages

CHIPS = {"nvidia-sass": "sm_90", "evergreen": "redwood", "amdgcn": "gfx942"}
RULES = [
    pytest.param(language, rule, id=f"{language.id} {rule.code}") for language in LANGUAGES for rule in language.rules
]


@pytest.mark.parametrize(("language", "rule"), RULES)
def test_the_examples_on_a_rules_page_are_true(language, rule):
    chip = (
        None if (language.id, rule.code) == ("evergreen", "unchecked") or "arch=" in rule.page else CHIPS[language.id]
    )
    project = Project(rules_on=frozenset([rule.code]))
    wrong, right = (
        Document(text, language, chip, project) for text in re.findall(r"```\w+\n(.*?)```", rule.page, re.DOTALL)
    )
    assert [(finding.code, finding.severity) for finding in wrong.findings()] == [(rule.code, rule.severity)]
    assert right.findings() == []


@pytest.mark.parametrize(("language", "rule"), RULES)
def test_a_rules_module_and_test_are_found_by_its_code(language, rule):
    *_, isa, _, name = rule.judge.__module__.split(".")
    assert name == rule.code.replace("-", "_")
    assert (ROOT / f"tests/isa/{isa}/rules/test_{name}.py").exists()


def test_the_docs_are_those_that_the_rule_modules_give():
    """If this fails, run python -m tools.rule_pages."""
    assert {name: (ROOT / "docs" / name).read_text("utf-8") for name in pages()} == pages()
