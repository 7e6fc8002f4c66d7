"""A register, index or number does not fit its field.

Wrong:

```evergreen
MOV * T128.X, T1.X,
```

Right:

```evergreen
MOV * T127.X, T1.X,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("out-of-range", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "out-of-range")
