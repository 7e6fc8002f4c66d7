"""There is no such instruction, or the chip's family lacks it.

Wrong:

```evergreen
MUL_INT24 * T0.X, T1.X, T2.X,
```

Right:

```evergreen
MUL_UINT24 * T0.X, T1.X, T2.X,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program
from sass_lsp.evergreen.reporting import line_faults


@rule("unknown-mnemonic", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return line_faults(program, "unknown-mnemonic")
