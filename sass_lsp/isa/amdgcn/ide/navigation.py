"""A program's registers, counters, labels, symbols and macros, for navigation."""

import re
from collections.abc import Iterator

from sass_lsp.base.locations import Point, Span
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction, Instruction
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.chart import Access, Chart, Effect, Hint, HintKind, Mention, Step
from sass_lsp.isa.frontend import Region

_NAME = re.compile(r"(?<![\w.$@\\])[A-Za-z_.$][\w.$]*")


def chart_of(function: AmdgcnFunction, region: Region, numbers: range | None) -> Chart:
    lines = function.lines if numbers is None else [line for line in function.lines if line.origin.line in numbers]
    steps = [Step(line.origin.line, list(_accesses(line))) for line in lines]
    hints = [hint for line in lines if function.runs_of_line[line.origin.line] == 1 for hint in _hints(line)]
    if numbers is not None:
        return Chart(steps, [], [], _is_counted, list(_names(function, region, numbers)), hints)
    mentions = [*_names(function, region, range(region.start + len(region.lines))), *_unnamed_targets(function)]
    return Chart(steps, function.starts, function.graph, _is_counted, mentions, hints)


def _is_counted(name: str) -> bool:
    return name[0] in "va" and name[1].isdigit()


def _accesses(line: Instruction) -> Iterator[Access]:
    decoded = line.decoded
    for counter, count in decoded.waits:
        yield Access(line.origin.span(), (counter,), Effect.READ if count else Effect.AWAIT, is_register=False)
    for register, word, writes in decoded.uses:
        # Every vector instruction reads exec, which would make that the thing under each mnemonic.
        if (names := tuple(registers.names_in(register.mask))) and (
            word or writes or not register.file.startswith("exec")
        ):
            effect = Effect.READ if not writes else Effect.MAY_WRITE if register.half else Effect.WRITE
            yield Access(line.span(word), names, effect, bool(word) and line.origin.is_exact and "[" not in word.text)  # type: ignore[union-attr]
            if word and line.origin.is_exact and "[" in word.text:  # the symbols in the brackets keep their own colour
                yield Access(line.span(word._replace(end=word.start + max(1, word.text.index("[")))), names, effect)
    for count_of in decoded.counts:
        yield Access(line.span(), (count_of.counter,), Effect.MAY_WRITE, is_register=False)


def _hints(line: Instruction) -> Iterator[Hint]:
    spelt = {use.word: use.register for use in line.decoded.uses if use.word and line.bindings and line.origin.is_exact}
    for word, register in spelt.items():
        if re.search(r"\[.*[A-Za-z_]", word.text):
            yield Hint(Point(line.origin.line, line.span(word).end), f"= {register._replace(half='')}", HintKind.VALUE)


def _names(function: AmdgcnFunction, region: Region, numbers: range) -> Iterator[Mention]:
    expansion = function.expansion
    labels = {label.text for label, _, _ in expansion.labels}
    defined = {origin.span(word) for word, origin, _ in (*expansion.labels, *expansion.assignments) if origin.is_exact}
    defined.update(expansion.macro_spans.values())
    known = {*labels, *expansion.macro_spans, *expansion.macros, *(word.text for word, _, _ in expansion.assignments)}
    for number, code in enumerate(comments.codes(region.lines), region.start):
        for name in _NAME.finditer(code) if number in numbers else ():
            if name[0] in known:
                span = Span(number, *name.span())
                is_in_body = (
                    name[0] in labels and code[name.end() : name.end() + 1] == ":" and not code[: name.start()].strip()
                )
                yield Mention(span, name[0], span in defined or is_in_body, is_label=name[0] in labels)


def _unnamed_targets(function: AmdgcnFunction) -> Iterator[Mention]:
    """Of branches by distance, and to numbered labels."""
    for index in function.jumps:
        operand, target = function.branch_operand(index), function.target(index)
        if operand and operand.word.text not in function.labels and target is not None and target < len(function.lines):
            yield Mention(
                function.lines[index].span(operand.word), f"instruction {target}", defines=False, is_spelt=False
            )
            yield Mention(function.lines[target].span(), f"instruction {target}", defines=True, is_spelt=False)
