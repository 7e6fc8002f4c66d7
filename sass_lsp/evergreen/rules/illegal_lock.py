"""A constant-cache lock does not start at a multiple of 16, or does not take 16 or 32 constants.

Wrong:

```evergreen
ALU 0, @4, KC0[CB0:8-40], KC1[]
```

Right:

```evergreen
ALU 0, @4, KC0[CB0:16-48], KC1[]
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("illegal-lock", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "illegal-lock")
