"""The result of checking some code: its findings, and how much of it they speak for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sass_lsp.base.files import Revision
from sass_lsp.base.findings import Finding
from sass_lsp.base.limits import Work
from sass_lsp.base.locations import Place, Span


class Hole(NamedTuple):
    """Code that the file holds and that was not checked. Holes with one cause become one `skipped-code` finding."""

    span: Span
    cause: str  # a sentence
    remedy: str  # what to supply
    instructions: int = 0  # 0 also if they cannot be counted, as in a file that is missing
    place: Place | None = None  # as of a finding


class Coverage(NamedTuple):
    kernels: int = 0
    checked: int = 0  # instructions
    skipped: int = 0

    @classmethod
    def total(cls, parts: Iterable["Coverage"]) -> "Coverage":
        return cls(*map(sum, zip(*parts, strict=True)))


class Verdict(NamedTuple):
    findings: Sequence[Finding]
    coverage: Coverage = Coverage()
    holes: Sequence[Hole] = ()
    includes: Sequence[Revision] = ()  # it holds only while these stay as they are
    work: Work = Work()

    def moved(self, down: int) -> "Verdict":
        holes = [hole._replace(span=hole.span.moved(down)) for hole in self.holes]
        return self._replace(findings=[finding.moved(down) for finding in self.findings], holes=holes)
