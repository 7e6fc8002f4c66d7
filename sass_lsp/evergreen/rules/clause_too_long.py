"""A clause's count does not fit its field.

The limit is 128 words of ALU clause, and 8 fetches on r600, 16 on r700 and 64 later. More than 16 is a warning, since
no compiler goes there. llc itself overruns the ALU limit on Cayman, and the encoded count then wraps.

Wrong:

```evergreen
ALU 128, @4, KC0[], KC1[]
```

Right:

```evergreen
ALU 127, @4, KC0[], KC1[]
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("clause-too-long", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "clause-too-long")
