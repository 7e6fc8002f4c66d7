"""A function's registers and forwarded results, for navigation."""

from collections.abc import Iterator, Sequence

from sass_lsp.base.locations import Point
from sass_lsp.isa.def_use import Access, DefUse, Hint, HintKind, Mention
from sass_lsp.isa.evergreen.clauses import forwarding
from sass_lsp.isa.evergreen.clauses.shader import Group
from sass_lsp.isa.evergreen.encoding import alu, literals
from sass_lsp.isa.evergreen.lower import GPR, EvergreenFunction


class EvergreenDefUse(DefUse):
    function: EvergreenFunction

    def __init__(self, function: EvergreenFunction) -> None:
        self.function = function

    def accesses_of(self, index: int) -> Sequence[Access]:
        return self.function.operands[index]

    def near(self, lines: range) -> list[int]:
        """A group stands on several lines."""
        operands = enumerate(self.function.operands)
        return [
            index
            for index, own in operands
            if self.function.lines[index] in lines or any(a.span.line in lines for a in own)
        ]

    def mentions(self, lines: range | None) -> Sequence[Mention]:
        return ()  # branches go by address

    def hints(self, lines: range) -> list[Hint]:
        groups = (group for shader in self.function.shaders for clause in shader.clauses for group in clause.groups)
        wanted = (group for group in groups if any(line.number in lines for line in group.members))
        return list(dict.fromkeys(hint for group in wanted for hint in _hints(group)))


def _hints(group: Group) -> Iterator[Hint]:
    for line, source in group.reads:
        text = ""
        if source.selector == alu.LITERAL and (literal := forwarding.literal(group, source)):
            part = literal[1]
            text = literals.likeliest_spelling(part) if part.kind == "literal_value" else part.token.text
        elif source.selector in (alu.PV, alu.PS) and (producer := forwarding.likely_producer(group, source)):
            assert group.previous
            registers = filter(GPR.match, forwarding.holder(group.previous, producer).encoding.writes)
            text = next(registers, f"{producer.encoding.name} on line {producer.number + 1}")
        if text:
            yield Hint(Point(line.number, line.span(source.part.token).end), f"= {text}", HintKind.VALUE)
