"""The float beside a literal is not what its integer's bits mean.

Wrong:

```evergreen
MOV * T0.X, literal.x,
2(2.000000e+00), 0(0.000000e+00)
```

Right:

```evergreen
MOV * T0.X, literal.x,
1073741824(2.000000e+00), 0(0.000000e+00)
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("literal-mismatch", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "literal-mismatch")
