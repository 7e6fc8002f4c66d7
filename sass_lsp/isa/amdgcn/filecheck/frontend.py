"""The amdgcn check lines of one open test."""

import re
from collections.abc import Sequence
from functools import cache

from sass_lsp.base.coverage import Verdict
from sass_lsp.base.line_kinds import LineKinds
from sass_lsp.base.locations import Point
from sass_lsp.base.parsing import MAX_LINE_LENGTH, Token
from sass_lsp.base.wording import listed, shortened
from sass_lsp.isa.amdgcn.chips import Chip
from sass_lsp.isa.amdgcn.encoding.encoder import forms_for
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table, split_suffix
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.filecheck.check import verdict_on
from sass_lsp.isa.amdgcn.filecheck.context import Context, Target, context_of, is_telling
from sass_lsp.isa.amdgcn.filecheck.quotation import PATTERN, Quotation, quotation_in
from sass_lsp.isa.amdgcn.ide import completion, descriptions, hover_content
from sass_lsp.isa.amdgcn.instruction import Instruction
from sass_lsp.isa.amdgcn.preprocess.expander import Expander
from sass_lsp.isa.amdgcn.preprocess.expansion import Expansion
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.preprocess.texts import Written
from sass_lsp.isa.filecheck import check_on, without_patterns
from sass_lsp.isa.frontend import Completion, Environment, HoverContent, Region, Signature
from sass_lsp.isa.run_lines import RunLines

_PLAIN_WORD = re.compile(rf"(?<![\w{PATTERN}])\w++(?![{PATTERN}\[])")


class AmdgcnCheckLines:
    def __init__(self, lines: Sequence[str], chip: str | None) -> None:
        self._lines, self._chip, self._decoder = lines, chip, Decoder()
        self._run_lines, self._telling = RunLines(lines), LineKinds(lines, is_telling)
        self._context: Context | None = None

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._run_lines.lines_replaced(first, removed, added)
        self._telling.lines_replaced(first, removed, added)
        self._context = None

    def context(self) -> Context:
        if self._context is None:
            telling = map(self._lines.__getitem__, self._telling.numbers_of(True))
            self._context = context_of(self._run_lines, telling, self._chip)
        return self._context

    def check(self, region: Region) -> Verdict:
        return verdict_on(region, self._decoder)

    def _check_at(self, line: int) -> tuple[int, list[Target]] | None:
        """The column of its pattern, and its targets, the known ones first."""
        targets = dict(self.context().targets)
        check = check_on(self._lines[line], targets) if len(self._lines[line]) <= MAX_LINE_LENGTH else None
        return check and (check.start, sorted(targets[check.prefix], key=lambda target: not target.is_known))

    def chip_at(self, line: int) -> str | None:
        found = self._check_at(line)
        return found[1][0].chip if found else None

    def first_chip(self) -> str | None:
        return next((targets[0].chip for _, targets in self.context().targets), None)

    def hover(self, point: Point) -> HoverContent | None:
        found = self._check_at(point.line)
        quotation = found and quotation_in(self._lines[point.line], found[0])
        return self._content(quotation, found[1], point) if found and quotation else None

    def _content(self, quotation: Quotation, targets: Sequence[Target], point: Point) -> HoverContent | None:
        target, origin = targets[0], Origin(point.line, quotation.column, len(quotation.text))
        span, name = origin.span(quotation.mnemonic), quotation.spellings[0]
        if not target.is_known:
            description = descriptions.of_mnemonic(split_suffix(name)[0])
            facts = [("note", f"not checked, as {target.why_unknown}")]
            is_described = description and span.covers(point)
            return HoverContent(span, f"{shortened(name)}: {description}", facts) if is_described else None
        table = load_table(target.chip)
        decoded = self._decoder.one(quotation.text, table, target.wave) if PATTERN not in quotation.text else None
        if decoded and decoded.form:
            line = Instruction(decoded, quotation.text, origin, ())
            runs = [("chips", listed(list(dict.fromkeys(each.described for each in targets if each.is_known))))]
            for number, half in enumerate(decoded.parsed.halves):
                if (own := line.span(half.mnemonic)).covers(point):
                    return hover_content.instruction_content(decoded, Chip(target.chip), own, number, runs)
            return hover_content.part_content(line, point)
        if not span.covers(point):
            return _word_content(quotation, origin, point)
        known = next((each for each in quotation.spellings if forms_for(table, each)), None)
        if quotation.is_mnemonic_cut and not known:
            return None
        return hover_content.mnemonic_content(table, span, known or name)

    def _typed(self, point: Point) -> tuple[Table, str] | None:
        """The line up to the point, without its prefix. Behind a pattern, the operand's place is not known."""
        found = self._check_at(point.line)
        if not found or point.column < found[0] or not found[1][0].is_known:
            return None
        typed = " " * found[0] + self._lines[point.line][found[0] : point.column]
        return (load_table(found[1][0].chip), typed) if without_patterns(typed) == typed else None

    def complete(self, point: Point) -> list[Completion]:
        found = self._typed(point)
        return completion.complete(found[0], _no_symbols(), found[1], point) if found else []

    def signatures(self, point: Point) -> list[Signature]:
        found = self._typed(point)
        return completion.signatures(found[0], _no_symbols(), found[1]) if found else []


def _word_content(quotation: Quotation, origin: Origin, point: Point) -> HoverContent | None:
    """In a line that cannot be decoded, a modifier or a named register still means what it does anywhere."""
    for word in _PLAIN_WORD.finditer(quotation.text):
        span = origin.span(Token(word[0], *word.span()))
        if span.covers(point) and (description := descriptions.of_word(word[0])):
            return HoverContent(span, f"{word[0]}: {description}")
    return None


@cache
def _no_symbols() -> Expansion:
    return Expander(Written([""], 0), {}, None, Environment()).expand()
