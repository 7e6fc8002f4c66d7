"""SASS behind the Language protocol."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sass_lsp.core.findings import Finding, Point, Severity, Span
from sass_lsp.core.language import Card, Completion, Explanation, Region
from sass_lsp.core.rules import Rule
from sass_lsp.sass.cards import Described, mnemonic_card
from sass_lsp.sass.chips import CHIPS, Chip
from sass_lsp.sass.completion import complete
from sass_lsp.sass.explain import explain
from sass_lsp.sass.hazards.effects import effects_of
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.outline import Context, Outline
from sass_lsp.sass.rules import CHIP_SPECIFIC_CODES, RULES, unchecked

# `.sass` is also a stylesheet language, which has none of these.
_SIGNS = re.compile(
    r"\.target\s+sm_|code for sm_|EF_CUDA_SM"
    r"|\[[-\w:]*B[-0-5]{6}:|^[-0-9a-f]{2}(?::[-\w]){4}\s|\b[A-Z][A-Z0-9.]+ +U?[RP]\d+,",
    re.MULTILINE,
)


def _refers_to_others(line: Line, point: Point) -> bool:
    """Whether a hover here needs the whole kernel: for a label, or for the other end of a barrier."""
    encoding, statement = line.meaning.encoding, line.statement
    assert statement
    if (encoding and encoding.unplaced) or effects_of(line.meaning).counted_waits:
        return True
    last = statement.operand_word(len(statement.operands) - 1) if statement.operands else statement.name_word
    first = statement.guard_word() or statement.mnemonic
    return not Span(line.number, line.span(first).start, line.span(last).end).covers(point)


class SassSource:
    def __init__(self, lines: list[str], chip: str | None) -> None:
        self._lines = lines
        self._outline = Outline(lines)
        self._chosen_chip = chip

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._outline.lines_replaced(first, removed, added)

    def regions(self) -> list[Region]:
        return self._outline.regions()

    def check(self, region: Region) -> list[Finding]:
        kernel = self.kernel(region)
        if kernel.table is None:  # its syntax may be another too
            span = Span(region.start, 0, len(region.lines[0]))
            note = unchecked.chip_note(kernel.chip)
            return [Finding(unchecked.check.code, Severity.WARNING, span, note, once_per_file=True)]
        findings = [finding for rule in RULES for finding in rule.findings(kernel)]
        if kernel.chip.assumed:
            return [replace(f, severity=Severity.WARNING) if f.code in CHIP_SPECIFIC_CODES else f for f in findings]
        return findings

    def hover(self, point: Point) -> Card | None:
        # An instruction and the second half of its word are on neighbouring lines, so three lines nearly always do.
        numbers = range(max(0, point.line - 1), min(len(self._lines), point.line + 2))
        chip = self._chip(self._outline.context_at(point.line))
        kernel = Kernel(map(self._outline.visible_line, numbers), numbers.start, chip)
        index = kernel.index_on(point.line)
        if index is None:
            words = ((line, line.meaning.parsed.mnemonic) for line in kernel.instructions)
            cards = (mnemonic_card(chip, line.span(word), word.text) for line, word in words if word)
            return next((card for card in cards if card.span.covers(point)), None)
        if _refers_to_others(kernel.instructions[index], point):
            kernel = self.kernel(self._outline.region_at(point.line))
            index = kernel.index_on(point.line)
        return None if index is None else Described(kernel, index).card_at(point)

    def definition(self, point: Point) -> list[Span]:
        kernel = self.kernel(self._outline.region_at(point.line))
        index = kernel.index_on(point.line)
        line = None if index is None else kernel.instructions[index]
        if line is None or line.statement is None:
            return []
        atoms = zip(line.statement.atoms(), line.statement.atom_words(), strict=True)
        names = (atom.value for atom, word in atoms if line.span(word).covers(point))
        return [kernel.label_spans[name] for name in names if isinstance(name, str) and name in kernel.label_spans]

    def complete(self, point: Point) -> list[Completion]:
        table = self._chip(self._outline.context_at(point.line)).table
        if table is None:
            return []
        text = self._outline.visible_line(point.line)
        if text != self._lines[point.line] and not text[point.column - 1 : point.column].strip():
            return []  # in a comment of several lines
        return complete(table, text, point, lambda: self.kernel(self._outline.region_at(point.line)).labels)

    def _chip(self, context: Context) -> Chip:
        return Chip.named(self._chosen_chip or context.chip)

    def kernel(self, region: Region) -> Kernel:
        assert isinstance(region.context, Context)
        chip, (_, whole, registers) = self._chip(region.context), region.context
        return Kernel(region.lines, region.start, chip, whole, declared_registers=registers)


class Sass:
    id = "nvidia-sass"
    title = "NVIDIA SASS"
    extensions: tuple[str, ...] = (".sass", ".cuasm")
    chips: tuple[str, ...] = CHIPS
    rules: Sequence[Rule[Any]] = RULES

    def recognises(self, text: str) -> bool:
        return _SIGNS.search(text) is not None

    def open(self, lines: list[str], chip: str | None) -> SassSource:
        return SassSource(lines, chip)

    def explain(self, text: str, chip: str | None) -> Explanation:
        return explain(text, Chip.named(chip))
