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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses import forwarding
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("unread-queue", Severity.WARNING)
def check(shader: Shader) -> Iterator[Report]:
    for clause in shader.clauses:
        left = forwarding.follow_queue(clause).left if clause.start_seen and clause.end_seen else []
        for line in left if left and all(group.is_sound for group in clause.groups) else ():
            message = f"Nothing in this clause pops the result of {line.encoding.name}."
            yield Report(line.span(), message, "read OQAP in a later group")
