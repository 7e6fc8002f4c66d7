"""A kernel's registers, barriers and labels, for navigation."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from sass_lsp.base.bits import set_bits
from sass_lsp.base.locations import Point, Span
from sass_lsp.isa.chart import Access, Chart, Effect, Hint, HintKind, Mention, Step
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, BRACKETED, Notation
from sass_lsp.isa.sass.encoding.encoder import takes_label
from sass_lsp.isa.sass.encoding.estimated_slots import rough_slots
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import analysis_of
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER, Effects, effects_of, register_file
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax import statement as kinds

_SETS_CONVERGENCE = ("BSSY", "BMOV")


def chart_of(function: SassFunction, texts: Sequence[str], start: int, numbers: range | None) -> Chart:
    lines = function.instructions
    if numbers is not None:
        first, end = (bisect_left(lines, each, key=lambda line: line.number) for each in (numbers.start, numbers.stop))
        lines = lines[first:end]
    steps = [Step(line.number, list(_accesses(line))) for line in lines]
    chart = Chart(steps, [], [], _is_counted, list(_mentions(function, lines)), list(_hints(lines, texts, start)))
    if numbers is None:
        analysis = analysis_of(function)
        chart.starts, chart.graph = [block.start for block in analysis.blocks], analysis.paths.ways_on
        chart.starts_empty = function.whole and not analysis.is_function
    return chart


def _is_counted(name: str) -> bool:
    return register_file(name) == "R"


def _hints(lines: Sequence[Instruction], texts: Sequence[str], start: int) -> Iterator[Hint]:
    for line in lines:
        if line.notation is Notation.HEX:
            text = texts[line.number - start]
            yield Hint(Point(line.number, len(text) - len(text.lstrip())), str(line.control), HintKind.CONTROL_CODE)
        if line.columns and line.statement:
            words = zip(line.statement.atoms(), map(line.span, line.statement.atom_tokens()), strict=True)
            named = ((atom, span) for atom, span in words if atom.kind == "R")
            for atom, span in named:
                if texts[line.number - start][span.start : span.end] != atom.text:
                    yield Hint(Point(line.number, span.end), f"= {atom.text}", HintKind.VALUE)


def _accesses(line: Instruction) -> Iterator[Access]:
    if line.statement:
        effects = effects_of(line.decoded)
        yield from _registers(line, effects)
        yield from _barriers(line, effects)


def _registers(line: Instruction, effects: Effects) -> Iterator[Access]:
    decoded, statement = line.decoded, line.statement
    assert statement
    reads, writes = (decoded.reads, decoded.writes) if decoded.has_slots else rough_slots(statement)
    for use in reads:
        yield Access(line.span(use.word), use.names, Effect.READ, use.word != statement.mnemonic)
    for use in writes:
        if use.names[0] in effects.writes or not decoded.has_slots:
            effect = Effect.MAY_WRITE if decoded.guard else Effect.WRITE
            yield Access(line.span(use.word), use.names, effect, use.word != statement.mnemonic)
    if "B" in statement.pattern:
        for index, (atom, word) in enumerate(zip(statement.atoms(), statement.atom_tokens(), strict=True)):
            if atom.kind == "B":
                is_set = index == 0 and statement.mnemonic.text.upper() in _SETS_CONVERGENCE
                yield Access(line.span(word), (atom.text.upper(),), Effect.WRITE if is_set else Effect.READ)


def _barrier(span: Span, barriers: Sequence[int], effect: Effect) -> Access:
    return Access(span, tuple(f"barrier {number}" for number in barriers), effect, is_register=False)


def _barriers(line: Instruction, effects: Effects) -> Iterator[Access]:
    control, statement = line.control, line.statement
    assert statement
    if control and control.wait:
        span, barriers = _field(line, "wait"), set_bits(control.wait)
        if line.notation in BRACKETED:  # each has a place of its own
            for number in barriers:
                yield _barrier(
                    Span(span.line, span.start + 1 + number, span.start + 2 + number), [number], Effect.AWAIT
                )
        else:
            yield _barrier(span, barriers, Effect.AWAIT)
    for number, count in effects.counted_waits:
        span = line.span(statement.token_of_operand(0))
        yield _barrier(span, [number], Effect.READ if count else Effect.AWAIT)
    for name, number in (
        (("read barrier", control.read_barrier), ("write barrier", control.write_barrier)) if control else ()
    ):
        if number < BARRIER_COUNT:
            yield _barrier(_field(line, name), [number], Effect.MAY_WRITE)
    if effects.ends_group:
        span = line.span(statement.token_of_operand(len(statement.operands) - 1))
        yield _barrier(span, [WARPGROUP_BARRIER], Effect.MAY_WRITE)


def _field(line: Instruction, name: str) -> Span:
    return line.dumped_spans[1] if line.notation is Notation.HEX else line.control_span(name)


def _mentions(function: SassFunction, lines: Sequence[Instruction]) -> Iterator[Mention]:
    for name, span in (*function.label_spans.items(), *function.repeated_labels):
        yield Mention(span, name, defines=True, is_spelt=span.end - span.start == len(name))
    for line in lines:
        statement = line.statement
        if statement is None:
            continue
        for index, atom in enumerate(statement.atoms()):
            if isinstance(atom.value, str) and atom.value in function.labels:
                span = line.span(statement.atom_tokens()[index])
                start = span.start + atom.text.find(atom.value)
                yield Mention(Span(span.line, start, start + len(atom.value)), atom.value, defines=False)
            elif atom.kind == kinds.INTEGER and is_target(line, index) and (found := function.target(atom)) is not None:
                name, target = f"address {atom.value:#x}", function.instructions[found]
                if target.statement:
                    yield Mention(line.span(statement.atom_tokens()[index]), name, defines=False, is_spelt=False)
                    yield Mention(target.span(target.statement.mnemonic), name, defines=True, is_spelt=False)


def is_target(line: Instruction, atom: int) -> bool:
    encoding, statement = line.decoded.encoding, line.statement
    assert statement
    if encoding and encoding.form:
        return takes_label(encoding.form, atom)
    return statement.mnemonic.text.upper() in ("BRA", "CAL", "SSY", "PBK", "PCNT")
