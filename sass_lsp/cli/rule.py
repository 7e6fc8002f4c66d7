"""`sass-lsp rule`"""

import re
import textwrap

from sass_lsp.cli import report
from sass_lsp.core.wording import did_you_mean, shortened
from sass_lsp.workspace.languages import all_rules

_EXAMPLE = re.compile(r"^```\w*\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run(code: str | None) -> int:
    rules = {rule.code: rule for rule in all_rules()}
    if code is None:
        width = max(map(len, rules))
        for rule in rules.values():
            print(f"{rule.code:<{width}}  {rule.severity.label:<11}  {rule.summary}")
        return report.EXIT_CLEAN
    if code not in rules:
        report.complain(f"there is no rule {shortened(code)!r}.{did_you_mean(code, rules)} `sass-lsp rule` lists them.")
        return report.EXIT_TROUBLE
    page = _EXAMPLE.sub(lambda example: textwrap.indent(example[1].rstrip("\n"), "    "), rules[code].page)
    print(f"{code} ({rules[code].severity.label})\n\n{page}")
    return report.EXIT_CLEAN
