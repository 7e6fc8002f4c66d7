"""A function's registers and forwarded results, for navigation."""

import re
from collections.abc import Iterator, Sequence

from sass_lsp.base.locations import Point
from sass_lsp.isa.chart import Access, Chart, Effect, Hint, HintKind, Step
from sass_lsp.isa.evergreen.clauses import forwarding
from sass_lsp.isa.evergreen.clauses.shader import TRANS, VECTOR_SLOTS, Clause, Group, Instruction, Run, Shader
from sass_lsp.isa.evergreen.encoding import alu, literals
from sass_lsp.isa.evergreen.encoding.control_flow import BRANCHES

_FORWARDED = tuple(map(forwarding.forwarded_name, VECTOR_SLOTS + TRANS))
_REGISTER = re.compile(r"T\d+\.")


def chart_of(shaders: Sequence[Shader]) -> Chart:
    """Nothing flows from one run to the next, since any code may lie between them."""
    steps: list[Step] = []
    starts: list[int] = []
    graph: list[list[int]] = []
    runs = [run for shader in shaders for run in shader.runs]
    for run in runs:
        first, blocks = len(starts), list(_blocks(run))
        for index, (control, own) in enumerate(blocks):
            targets = [index + 1] * (control is None or control.encoding.name != "CF_END")
            if control and control.encoding.name in BRANCHES and run.has_addresses:
                targets.append(control.encoding["ADDR"])
            graph.append([first + target for target in targets if target < len(blocks)])
            starts.append(len(steps))
            steps += own
    groups = (group for run in runs for clause in run.clauses for group in clause.groups)
    hints = list(dict.fromkeys(hint for group in groups for hint in _hints(group)))
    return Chart(steps, starts, graph, lambda name: bool(_REGISTER.match(name)), hints=hints)


def _blocks(run: Run) -> Iterator[tuple[Instruction | None, list[Step]]]:
    """A control-flow line with the clause that it runs; then each clause that no line in sight runs."""
    clause_of = {clause.control: clause for clause in run.clauses}
    for line in run.control:
        own = _steps(clause_of[line]) if line in clause_of else ()
        yield line, [Step(line.number, list(_registers(line))), *own]
    yield from ((None, steps) for clause in run.clauses if clause.control is None and (steps := _steps(clause)))


def _steps(clause: Clause) -> list[Step]:
    if not clause.is_alu:
        return [Step(line.number, list(_registers(line))) for line in clause.lines]
    groups = (group for group in clause.groups if group.members)
    return [Step(group.members[-1].number, list(_of_group(group)), _FORWARDED) for group in groups]


def _of_group(group: Group) -> Iterator[Access]:
    for line, source in group.reads:
        if source.selector < alu.FIRST_CONSTANT or source.selector in (alu.PV, alu.PS):
            name = alu.source_name(source.selector, source.channel) or ""
            yield Access(line.span(source.part.word), (name,), Effect.READ)
    for line in group.members:
        encoding = line.encoding
        names = tuple(filter(_REGISTER.match, encoding.writes))
        if names and encoding.destination:
            effect = Effect.MAY_WRITE if encoding["PRED_SEL"] else Effect.WRITE
            yield Access(line.span(encoding.destination.word), names, effect)
        if forwarding.has_result(line):
            yield Access(
                line.span(), (forwarding.forwarded_name(group.slot_of[line]),), Effect.WRITE, is_register=False
            )


def _registers(line: Instruction) -> Iterator[Access]:
    """Of a fetch or an export."""
    encoding = line.encoding
    for part, fields in encoding.places.items():
        if part.kind == "register":
            sides = [(Effect.WRITE, encoding.writes)] * ("DST_GPR" in fields or "RW_GPR" in fields)
            sides += [(Effect.READ, encoding.reads)] * ("DST_GPR" not in fields)
            for effect, names in sides:
                if own := tuple(name for name in names if name.startswith(f"T{part.numbers[0]}.")):
                    yield Access(line.span(part.word), own, effect)


def _hints(group: Group) -> Iterator[Hint]:
    for line, source in group.reads:
        text = ""
        if source.selector == alu.LITERAL and (literal := forwarding.literal(group, source)):
            part = literal[1]
            text = literals.likeliest_spelling(part) if part.kind == "literal_value" else part.word.text
        elif source.selector in (alu.PV, alu.PS) and (producer := forwarding.likely_producer(group, source)):
            assert group.previous
            registers = filter(_REGISTER.match, forwarding.holder(group.previous, producer).encoding.writes)
            text = next(registers, f"{producer.encoding.name} on line {producer.number + 1}")
        if text:
            yield Hint(Point(line.number, line.span(source.part.word).end), f"= {text}", HintKind.VALUE)
