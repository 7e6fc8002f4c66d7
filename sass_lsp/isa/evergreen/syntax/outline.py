"""Where a file's functions are, and whether it is llc's output or a test with FileCheck lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sass_lsp.base.locations import Span
from sass_lsp.base.sections import Section, SectionKind, nested
from sass_lsp.isa import outline
from sass_lsp.isa.evergreen.syntax.run_lines import Invocation, invocations
from sass_lsp.isa.frontend import Setup
from sass_lsp.isa.run_lines import RunLines

_LANDMARKS = re.compile(
    r"""\ufeff?(?:(?P<label>\s*(?:[A-Za-z_$][\w.$@]*|"[^"]*"):\s*(?:;|$))"""
    r"|(?P<ir>(?:define|declare) [^@]*@|name: +[^\s;])"  # the second starts a function of MIR
    r"|(?P<clause>\s*(?i:(?:ALU|Fetch) clause starting at) \d+:))"
)
MAX_INVOCATIONS = 200
_LABEL = re.compile(r"([^\s\ufeff].*?):\s*(?:;|$)")
_FUNCTION = re.compile(r"^(?:define [^@]*@|name: +)([\w.$]+)")
_KINDS = {name: number for number, name in enumerate(_LANDMARKS.groupindex, 1)}


class Context(NamedTuple):
    invocations: tuple[Invocation, ...] | None  # None for a listing


def _classify(line: str) -> int:
    match = _LANDMARKS.match(line)
    return _KINDS[match.lastgroup or ""] if match else 0


class Outline(outline.Outline):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(lines, Setup(), _classify)
        self._run_lines = RunLines(lines)
        self._known: Context | None = None

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        super().lines_replaced(first, removed, added)
        self._run_lines.lines_replaced(first, removed, added)
        self._known = None

    def sections(self) -> list[Section]:
        is_listing, heads = self._context().invocations is None, []
        for number in self._kinds.numbers_of(_KINDS["label" if is_listing else "ir"]):
            if name := (_LABEL if is_listing else _FUNCTION).search(self._lines[number]):
                heads.append((SectionKind.KERNEL, Span(number, *name.span(1)), None))
        for number in self._kinds.numbers_of(_KINDS["clause"]):
            text = self._lines[number]
            heads.append((SectionKind.LABEL, Span(number, len(text) - len(text.lstrip()), text.index(":")), None))
        return nested(heads, self._lines)

    def around(self, line: int) -> list[int]:
        """Of a listing, the lines that bear on one: the control-flow list, each clause's header, and its own clause."""
        function = self._kinds.around(line, self._boundaries())
        headers = self._kinds.numbers_of(_KINDS["clause"], function)
        own = self._kinds.around(line, bytes([_KINDS["clause"]]) + self._boundaries())
        return sorted({*range(function.start, headers[0] if headers else function.stop), *headers, *own})

    def _boundaries(self) -> bytes:
        return bytes([_KINDS["label" if self._context().invocations is None else "ir"]])

    def _context_of(self, part: range) -> Context:
        return self._context()

    def _context(self) -> Context:
        self._known = self._known or self._read_context()
        return self._known

    def _read_context(self) -> Context:
        # A listing may have a comment that starts with RUN: too.
        is_test = self._kinds.first_of(_KINDS["ir"]) is not None or self._run_lines.make_it_a_test
        if not is_test or self._kinds.first_of(_KINDS["clause"]) is not None:
            return Context(None)
        distinct = dict.fromkeys(invocations(self._run_lines.runs))
        return Context(tuple(distinct)[: MAX_INVOCATIONS + 1])
