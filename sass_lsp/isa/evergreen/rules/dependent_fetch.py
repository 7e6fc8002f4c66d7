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

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.messages import on_line
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding.fields import Kind


@rule("dependent-fetch", Severity.WARNING)
def check(shader: Shader) -> Iterator[Report]:
    for clause in shader.clauses:
        writers: dict[int, Instruction] = {}
        for line in clause.lines:
            encoding = line.encoding
            if encoding.kind is not Kind.FETCH or encoding.faults:
                continue
            if writer := writers.get(encoding["SRC_GPR"]):
                yield Report(
                    line.field_span("SRC_GPR"),
                    f"T{encoding['SRC_GPR']} is written " + on_line(writer.number) + ", in the same clause.",
                    "start a new fetch clause here",
                    (Related(writer.field_span("DST_GPR"), "it is written here"),),
                )
            if encoding.writes:
                writers[encoding["DST_GPR"]] = line
