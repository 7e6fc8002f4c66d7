import re

import pytest

from sass_lsp.workspace.languages import all_rules
from tests.marked import ROOT, open_document


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.code)
def test_the_examples_on_a_rules_page_are_true(rule):
    wrong, right = re.findall(r"```sass\n(.*?)```", rule.page, re.DOTALL)
    assert [(finding.code, finding.severity) for finding in open_document(wrong).findings()] == [
        (rule.code, rule.severity)
    ]
    assert open_document(right).findings() == []


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.code)
def test_a_rules_module_test_and_doc_are_found_by_its_code(rule):
    name = rule.code.replace("-", "_")
    assert rule.judge.__module__.endswith(f".rules.{name}")
    assert (ROOT / f"tests/sass/rules/test_{name}.py").exists()
    assert f"| `{rule.code}` | {rule.severity.label} | {rule.summary} |" in (ROOT / "docs/rules.md").read_text()
