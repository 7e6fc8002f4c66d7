"""Two instructions of a group write the same register and channel.

llc does this itself with dead moves, mostly at `-O0`.

Wrong:

```evergreen
MOV T0.X, T1.X,
MOV * T0.X, T1.Y,
```

Right:

```evergreen
MOV T0.X, T1.X,
MOV * T2.X, T1.Y,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import TRANS, Line, Program


@rule("double-write", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    # Vector slots write a channel each, so only slot t can repeat one.
    for group in [group for group in program.groups if TRANS in group.in_slot]:
        writers: dict[str, Line] = {}
        for line in group.members if not group.has_conflict else ():
            for name in line.instruction.writes:
                first = writers.setdefault(name, line) if name[0] == "T" else line
                # Under opposite predicates only one of the two runs.
                if first is not line and {first.instruction["PRED_SEL"], line.instruction["PRED_SEL"]} != {2, 3}:
                    related = (Related(first.field_span("DST_GPR"), f"{name} is also written here"),)
                    message = f"{name} is written twice in this group: also on line {first.number + 1}."
                    yield Report(line.field_span("DST_GPR"), message, related=related)
