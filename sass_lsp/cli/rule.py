"""`sass-lsp rule`"""

import re
import textwrap
from typing import Any

from sass_lsp.cli import report
from sass_lsp.core.language import Language
from sass_lsp.core.rules import Rule
from sass_lsp.core.wording import did_you_mean, shortened
from sass_lsp.workspace.languages import LANGUAGES

_EXAMPLE = re.compile(r"^```\w*\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run(code: str | None) -> int:
    if code is None:
        print("\n\n".join(map(_listing, LANGUAGES)))
        return report.EXIT_CLEAN
    rules = [(language, rule) for language in LANGUAGES for rule in language.rules]
    pages = [_page(language, rule) for language, rule in rules if rule.code == code]
    if not pages:
        guess = did_you_mean(code, (rule.code for _, rule in rules))
        report.complain(f"there is no rule {shortened(code)!r}.{guess} `sass-lsp rule` lists them.")
        return report.EXIT_TROUBLE
    print("\n\n\n".join(pages))
    return report.EXIT_CLEAN


def _listing(language: Language) -> str:
    width = max(len(rule.code) for rule in language.rules)
    rows = (f"  {rule.code:<{width}}  {rule.severity.label:<11}  {rule.summary}" for rule in language.rules)
    return "\n".join([language.title, *rows])


def _page(language: Language, rule: Rule[Any]) -> str:
    page = _EXAMPLE.sub(lambda example: textwrap.indent(example[1].rstrip("\n"), "    "), rule.page)
    return f"{rule.code} ({rule.severity.label}, {language.title})\n\n{page}"
