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

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.messages import on_line
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.shader import TRANS, Instruction, Shader


@rule("double-write", Severity.WARNING)
def check(shader: Shader) -> Iterator[Report]:
    # Vector slots write a channel each, so only slot t can repeat one.
    for group in [group for group in shader.groups if TRANS in group.in_slot]:
        writers: dict[str, Instruction] = {}
        for line in group.members if not group.has_conflict else ():
            for name in line.encoding.writes:
                first = writers.setdefault(name, line) if name[0] == "T" else line
                # Under opposite predicates only one of the two runs.
                if first is not line and {first.encoding["PRED_SEL"], line.encoding["PRED_SEL"]} != {2, 3}:
                    related = (Related(first.field_span("DST_GPR"), f"{name} is also written here"),)
                    message = f"{name} is written twice in this group: also " + on_line(first.number) + "."
                    yield Report(line.field_span("DST_GPR"), message, related=related)
