"""A rule is one module: its docstring is its page, and its function judges a kernel."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from sass_lsp.core.findings import Finding, Fix, Related, Severity, Span

Subject = TypeVar("Subject", contravariant=True)


class Report(NamedTuple):
    """What a rule has to say. The rule adds its code and, unless one is given here, its severity."""

    span: Span
    message: str
    help: str = ""
    related: tuple[Related, ...] = ()
    severity: Severity | None = None
    once_per_file: bool = False
    fix: Fix | None = None


@dataclass(frozen=True)
class Rule(Generic[Subject]):
    code: str
    severity: Severity
    page: str  # Markdown; the first line is a summary
    judge: Callable[[Subject], Iterable[Report]]

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]

    def findings(self, subject: Subject) -> Iterator[Finding]:
        for span, message, help_text, related, severity, once_per_file, fix in self.judge(subject):
            yield Finding(self.code, severity or self.severity, span, message, related, help_text, once_per_file, fix)


def rule(code: str, severity: Severity) -> Callable[[Callable[[Subject], Iterable[Report]]], Rule[Subject]]:
    def define(judge: Callable[[Subject], Iterable[Report]]) -> Rule[Subject]:
        return Rule(code, severity, inspect.cleandoc(sys.modules[judge.__module__].__doc__ or ""), judge)

    return define
