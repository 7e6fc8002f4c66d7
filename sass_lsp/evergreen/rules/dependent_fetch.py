"""A fetch takes its address from a register that an earlier fetch of the same clause writes.

llc starts a new clause there, whatever the channels. That may be stricter than the hardware.

Wrong:

```evergreen
VTX_READ_32 T0.X, T1.X, 0, #1
VTX_READ_32 T2.X, T0.X, 0, #1
```

Right:

```evergreen
VTX_READ_32 T0.X, T1.X, 0, #1
VTX_READ_32 T2.X, T1.X, 4, #1
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.instruction import Kind
from sass_lsp.evergreen.program import Line, Program


@rule("dependent-fetch", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    for clause in program.clauses:
        writers: dict[int, Line] = {}
        for line in clause.lines:
            instruction = line.instruction
            if instruction.kind is not Kind.FETCH or instruction.faults:
                continue
            if writer := writers.get(instruction["SRC_GPR"]):
                yield Report(
                    line.field_span("SRC_GPR"),
                    f"T{instruction['SRC_GPR']} is written on line {writer.number + 1}, in the same clause.",
                    "start a new fetch clause here",
                    (Related(writer.field_span("DST_GPR"), "it is written here"),),
                )
            if instruction.writes:
                writers[instruction["DST_GPR"]] = line
