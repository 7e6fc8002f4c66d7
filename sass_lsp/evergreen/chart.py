"""A function's registers and forwarded results, for navigation."""

import re
from collections.abc import Iterator, Sequence

from sass_lsp.core.chart import Access, Chart, Effect, Hint, HintKind, Step
from sass_lsp.core.findings import Point
from sass_lsp.evergreen import alu, dataflow, literals
from sass_lsp.evergreen.control_flow import BRANCHES
from sass_lsp.evergreen.program import TRANS, VECTOR_SLOTS, Clause, Group, Line, Program, Run

_FORWARDED = tuple(map(dataflow.forwarded_name, VECTOR_SLOTS + TRANS))
_REGISTER = re.compile(r"T\d+\.")


def chart_of(programs: Sequence[Program]) -> Chart:
    """Nothing flows from one run to the next, since any code may lie between them."""
    steps: list[Step] = []
    starts: list[int] = []
    graph: list[list[int]] = []
    runs = [run for program in programs for run in program.runs]
    for run in runs:
        first, blocks = len(starts), list(_blocks(run))
        for index, (control, own) in enumerate(blocks):
            targets = [index + 1] * (control is None or control.instruction.name != "CF_END")
            if control and control.instruction.name in BRANCHES and run.has_addresses:
                targets.append(control.instruction["ADDR"])
            graph.append([first + target for target in targets if target < len(blocks)])
            starts.append(len(steps))
            steps += own
    groups = (group for run in runs for clause in run.clauses for group in clause.groups)
    hints = list(dict.fromkeys(hint for group in groups for hint in _hints(group)))
    return Chart(steps, starts, graph, lambda name: bool(_REGISTER.match(name)), hints=hints)


def _blocks(run: Run) -> Iterator[tuple[Line | None, list[Step]]]:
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
        instruction = line.instruction
        names = tuple(filter(_REGISTER.match, instruction.writes))
        if names and instruction.destination:
            effect = Effect.MAY_WRITE if instruction["PRED_SEL"] else Effect.WRITE
            yield Access(line.span(instruction.destination.word), names, effect)
        if dataflow.has_result(line):
            yield Access(line.span(), (dataflow.forwarded_name(group.slot_of[line]),), Effect.WRITE, is_register=False)


def _registers(line: Line) -> Iterator[Access]:
    """Of a fetch or an export."""
    instruction = line.instruction
    for part, fields in instruction.places.items():
        if part.kind == "register":
            sides = [(Effect.WRITE, instruction.writes)] * ("DST_GPR" in fields or "RW_GPR" in fields)
            sides += [(Effect.READ, instruction.reads)] * ("DST_GPR" not in fields)
            for effect, names in sides:
                if own := tuple(name for name in names if name.startswith(f"T{part.numbers[0]}.")):
                    yield Access(line.span(part.word), own, effect)


def _hints(group: Group) -> Iterator[Hint]:
    for line, source in group.reads:
        text = ""
        if source.selector == alu.LITERAL and (literal := dataflow.literal(group, source)):
            part = literal[1]
            text = literals.likeliest_spelling(part) if part.kind == "literal_value" else part.word.text
        elif source.selector in (alu.PV, alu.PS) and (producer := dataflow.likely_producer(group, source)):
            assert group.previous
            registers = filter(_REGISTER.match, dataflow.holder(group.previous, producer).instruction.writes)
            text = next(registers, f"{producer.instruction.name} on line {producer.number + 1}")
        if text:
            yield Hint(Point(line.number, line.span(source.part.word).end), f"= {text}", HintKind.VALUE)
