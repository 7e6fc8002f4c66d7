"""Check lines that quote amdgcn under a prefix that has no chip, since no RUN line gives it llc's assembly."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from sass_lsp.base.coverage import Hole
from sass_lsp.base.locations import Span
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.filecheck.mnemonics import MNEMONIC_START, is_mnemonic
from sass_lsp.isa.filecheck import Check

_MNEMONIC = re.compile(rf"\s*+({MNEMONIC_START}\w{{1,80}}+|exp(?:ort)?\b)(?!:)", re.ASCII)


class CheckLine(NamedTuple):
    number: int
    text: str
    check: Check

    @property
    def prefix_span(self) -> Span:
        start = self.text.rindex(self.check.prefix, 0, self.check.start)
        return Span(self.number, start, start + len(self.check.prefix))


def _quotes_an_instruction(line: CheckLine) -> bool:
    word = _MNEMONIC.match(line.text, line.check.start)
    return bool(word and line.check.expects_a_line and is_mnemonic(word[1]))


def holes_in(by_prefix: Iterable[tuple[str, Sequence[CheckLine]]], named_prefixes: Container[str]) -> Iterator[Hole]:
    for prefix, lines in by_prefix:
        if prefix in named_prefixes:
            cause = f"The lines of {shortened(prefix)} are not read, as no RUN line matches them to llc's assembly."
            remedy = "pipe llc straight into FileCheck, in a test that is expected to pass"
        elif any(line.check.directive for line in lines):  # otherwise it may be a remark, such as `; TODO: s_nop`
            cause = f"No RUN line has the prefix {shortened(prefix)}, so FileCheck does not read its lines either."
            remedy = "add it to a --check-prefixes, or remove the lines"
        else:
            continue
        if quoted := list(filter(_quotes_an_instruction, lines)):
            yield Hole(quoted[0].prefix_span, cause, remedy, len(quoted))
