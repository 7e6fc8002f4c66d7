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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.reporting import line_faults
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("out-of-range", Severity.ERROR)
def check(shader: Shader) -> Iterator[Report]:
    return line_faults(shader, "out-of-range")
