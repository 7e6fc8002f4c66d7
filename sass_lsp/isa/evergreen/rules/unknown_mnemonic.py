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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.reporting import line_faults
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("unknown-mnemonic", Severity.ERROR)
def check(shader: Shader) -> Iterator[Report]:
    return line_faults(shader, "unknown-mnemonic")
