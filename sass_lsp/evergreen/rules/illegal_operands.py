"""An operand is missing, extra, or of the wrong kind.

Wrong:

```evergreen
CNDE * T0.X, T1.X, T1.Y,
```

Right:

```evergreen
CNDE * T0.X, T1.X, T1.Y, T1.Z,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("illegal-operands", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "illegal-operands")
