"""One open SASS file behind the Source protocol."""

from collections.abc import Hashable

from sass_lsp.core.chart import Chart
from sass_lsp.core.coverage import Verdict
from sass_lsp.core.findings import Point, Span
from sass_lsp.core.language import Card, ChipInUse, Completion, Region, Setup, Signature
from sass_lsp.core.outline import Outlined
from sass_lsp.core.renaming import Renamable
from sass_lsp.sass import analysis, renaming
from sass_lsp.sass.cards import Described, mnemonic_card
from sass_lsp.sass.chart import chart_of
from sass_lsp.sass.chips import Chip
from sass_lsp.sass.completion import complete, named_operands, signatures
from sass_lsp.sass.hazards.effects import effects_of
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.outline import Outline
from sass_lsp.sass.stretches import SHORTEST_CUT_KERNEL, Stretch


def _refers_to_others(line: Line, point: Point) -> bool:
    """Whether a hover here needs the whole kernel: for a label, or for the other end of a barrier."""
    encoding, statement = line.meaning.encoding, line.statement
    assert statement
    if (encoding and encoding.unplaced) or effects_of(line.meaning).counted_waits:
        return True
    last = statement.operand_word(len(statement.operands) - 1) if statement.operands else statement.name_word
    first = statement.guard_word() or statement.mnemonic
    return not Span(line.number, line.span(first).start, line.span(last).end).covers(point)


def _name(region: Region) -> tuple[str, Hashable]:
    return region.lines[0], region.context


class SassSource(Outlined):
    _outline: Outline

    def __init__(self, lines: list[str], setup: Setup) -> None:
        self._lines = lines
        self._outline = Outline(lines, setup)
        # By its first line, what keeps a long kernel's stretches alive for the next check.
        self._stretches: dict[tuple[str, Hashable], list[Stretch]] = {}

    def regions(self) -> list[Region]:
        regions = super().regions()
        names = (_name(region) for region in regions if len(region.lines) >= SHORTEST_CUT_KERNEL)
        self._stretches = {name: self._stretches.get(name, []) for name in names}
        return regions

    def check(self, region: Region) -> Verdict:
        if len(region.lines) >= SHORTEST_CUT_KERNEL:
            self._stretches[_name(region)] = analysis.kernel_of(region).as_read
        return analysis.verdict_on(region)

    def chart(self, region: Region, lines: range | None = None) -> Chart:
        return chart_of(analysis.kernel_of(region), region.lines, region.start, lines)

    def chip_at(self, line: int) -> ChipInUse:
        return ChipInUse(self._chip(line).name, self._outline.stated_chip(line) is not None)

    def comment_opener(self) -> str | None:
        dialect = self._outline.context_at(0).dialect
        return None if dialect.frame else "#" if dialect.names is not None or dialect.has_colons else "//"

    def hover(self, point: Point) -> Card | None:
        # An instruction and the second half of its word are on neighbouring lines, so three lines nearly always do.
        numbers = range(max(0, point.line - 1), min(len(self._lines), point.line + 2))
        chip, dialect = self._chip(point.line), self._outline.context_at(point.line).dialect
        kernel = Kernel(map(self._outline.visible_line, numbers), numbers.start, chip, dialect=dialect)
        index = kernel.index_on(point.line)
        if index is None:
            words = ((line, line.meaning.parsed.mnemonic) for line in kernel.instructions)
            cards = (mnemonic_card(chip, line.span(word), word.text) for line, word in words if word)
            return next((card for card in cards if card.span.covers(point)), None)
        if _refers_to_others(kernel.instructions[index], point) or (dialect.has_colons and not dialect.colons):
            kernel = analysis.kernel_of(self.region_at(point.line))
            index = kernel.index_on(point.line)
        return None if index is None else Described(kernel, index).card_at(point)

    def origins(self, point: Point) -> list[Span]:
        return []  # the chart has all that SASS refers to

    def renamable(self, point: Point) -> Renamable | None:
        return renaming.renamable(self.regions(), point)

    def complete(self, point: Point) -> list[Completion]:
        table, text = self._chip(point.line).table, self._code_at(point)
        if table is None or text is None:
            return []
        names = self._outline.context_at(point.line).dialect.names or ()
        found = complete(table, text, point, lambda: analysis.kernel_of(self.region_at(point.line)).labels)
        return [*named_operands(names, text, point), *found]

    def signatures(self, point: Point) -> list[Signature]:
        table, text = self._chip(point.line).table, self._code_at(point)
        if table is None or text is None:
            return []
        return signatures(table, self._outline.context_at(point.line).dialect, text[: point.column])

    def _code_at(self, point: Point) -> str | None:
        """None in a comment of several lines, or a script."""
        text = self._outline.visible_line(point.line)
        if text != self._lines[point.line] and not text[point.column - 1 : point.column].strip():
            return None
        return self._outline.context_at(point.line).dialect.unframed(text)

    def _chip(self, line: int) -> Chip:
        name = self._outline.context_at(line).chip
        return Chip(name) if name else analysis.chip_of(self.region_at(line))
