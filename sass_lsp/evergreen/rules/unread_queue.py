"""An LDS result is still in the queue at the end of its clause.

Wrong:

```evergreen
ALU clause starting at 4:
LDS_READ_RET * OQAP, T0.X
```

Right:

```evergreen
ALU clause starting at 4:
LDS_READ_RET * OQAP, T0.X
MOV * T0.X, OQAP,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen import dataflow
from sass_lsp.evergreen.program import Program


@rule("unread-queue", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    for clause in program.clauses:
        left = dataflow.follow_queue(clause).left if clause.start_seen and clause.end_seen else []
        for line in left if left and all(group.is_sound for group in clause.groups) else ():
            message = f"Nothing in this clause pops the result of {line.instruction.name}."
            yield Report(line.span(), message, "read OQAP in a later group")
