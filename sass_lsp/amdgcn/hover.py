"""Finds what is under the cursor: an instruction or a part of one, a symbol, or the call of a macro."""

from sass_lsp.amdgcn import cards
from sass_lsp.amdgcn.program import Line, Program
from sass_lsp.amdgcn.syntax import parse_line
from sass_lsp.amdgcn.waits import waits_of
from sass_lsp.core.findings import Point
from sass_lsp.core.language import Card
from sass_lsp.core.wording import counted, rows_under, shortened


def _resolved(line: Line) -> str:
    encoding = line.meaning.encoding
    return (
        (cards.canonical_text(encoding) if encoding and line.meaning.form else None)
        or " ".join(line.code.split())[:200]
        or "?"
    )


def card_at(program: Program, point: Point) -> Card | None:
    for word, origin, value in reversed(program.expansion.assignments):
        if origin.is_exact and origin.line == point.line and origin.span().covers(point):
            return Card(
                origin.span(),
                f"{shortened(word.text)} = " + ("unknown" if value is None else f"{value}, or {value:#x}"),
            )
    here = [(index, line) for index, line in enumerate(program.lines) if line.origin.line == point.line and line.code]
    if here and here[0][1].origin.is_exact:
        return _on_instruction(program, *here[0], point)
    inside = [
        line for line in program.lines if line.origin.call and (body := line.origin.call.body) and body.covers(point)
    ]
    if inside and inside[0].origin.call and inside[0].origin.call.body:
        rows = [f"line {line.origin.line + 1}: {_resolved(line)}" for line in inside]
        return Card(inside[0].origin.call.body, f"expanded {counted(len(inside), 'time')}", rows_under("as", rows))
    if here and here[0][1].origin.span().covers(point):
        title = f"expands to {counted(len(here), 'instruction')}"
        return Card(here[0][1].origin.span(), title, rows_under("as", [_resolved(line) for _, line in here]))
    return None


def _on_instruction(program: Program, index: int, line: Line, point: Point) -> Card | None:
    meaning, head = line.meaning, parse_line(line.code).head
    if not meaning.parsed.halves:
        return (
            cards.mnemonic_card(program.table, line.span(), head.text) if head and line.span().covers(point) else None
        )
    for number, half in enumerate(meaning.parsed.halves):
        is_on_wait = bool(meaning.waits) and not meaning.mnemonic.startswith("v_") and line.origin.span().covers(point)
        if line.span(half.mnemonic).covers(point) or is_on_wait:
            awaited = (
                [program.lines[each].name for each in waits_of(program).awaited_by(index)] if meaning.waits else []
            )
            more = [*[("is", _resolved(line))] * bool(line.bindings), *rows_under("for", awaited)]
            span = line.origin.span() if is_on_wait else line.span(half.mnemonic)
            return cards.instruction_card(meaning, program.chip, span, number, more)
    return cards.part_card(line, point)
