"""`PV` or `PS` is read from an instruction that may not have put a result there.

That is one under another predicate than the reader's, an LDS instruction, `MOVA` or `GROUP_BARRIER`, or any slot of a
`DOT4` but x.

Wrong:

```evergreen
LDS_WRITE * T0.X, T0.Y,
MOV * T1.X, PV.X,
```

Right:

```evergreen
LDS_WRITE * T0.X, T0.Y,
MOV * T1.X, T0.X,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen import dataflow
from sass_lsp.evergreen.instruction import Source
from sass_lsp.evergreen.program import Line, Program


@rule("doubtful-producer", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    for group in program.groups:
        for line, source in group.forwarded_reads:
            producer = dataflow.producer(group, source)
            if producer and (doubt := _doubt(producer, line, source)):
                message = f"{source.part.text} is {producer.instruction.name} on line {producer.number + 1}, {doubt}."
                yield Report(
                    line.span(source.part.word), message, related=(Related(producer.span(), "it is in that slot"),)
                )


def _doubt(producer: Line, reader: Line, source: Source) -> str:
    instruction = producer.instruction
    if not dataflow.has_result(producer):
        return "which has no result to forward"
    if instruction.has_kind("reduce") and dataflow.forwarded_slot(source) != "x":
        return "whose result is in PV.X"
    predicate_is_stated = reader.whole or "PRED_SEL" in reader.instruction.values
    if instruction["PRED_SEL"] and predicate_is_stated and instruction["PRED_SEL"] != reader.instruction["PRED_SEL"]:
        return "which runs under another predicate"
    return ""
