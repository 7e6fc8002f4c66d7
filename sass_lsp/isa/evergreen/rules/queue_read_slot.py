"""`OQAP` is read in slot t, or under a bank swizzle that compilers avoid for it.

Wrong:

```evergreen
LDS_READ_RET * OQAP, T0.X
MOV T1.X, T2.X,
MOV * T3.X, OQAP,
```

Right:

```evergreen
LDS_READ_RET * OQAP, T0.X
MOV T1.X, T2.X,
MOV * T3.Y, OQAP,
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses import ports
from sass_lsp.isa.evergreen.clauses.shader import TRANS, Shader
from sass_lsp.isa.evergreen.encoding.alu import SWIZZLES


@rule("queue-read-slot", Severity.WARNING)
def check(shader: Shader) -> Iterator[Report]:
    for group in shader.groups:
        for line in group.special:
            if source := ports.pops_queue(line):
                if group.has_certain_slots and group.slot_of[line] == TRANS:
                    yield Report(line.span(source.part.token), "This is in slot t, and OQAP is read in a vector slot.")
                elif line.encoding["BANK_SWIZZLE"] not in ports.QUEUE_SWIZZLES:
                    yield Report(
                        line.field_span("BANK_SWIZZLE"), f"OQAP is read with no swizzle, or with {SWIZZLES[1]}."
                    )
