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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.reporting import line_faults
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("illegal-lock", Severity.ERROR)
def check(shader: Shader) -> Iterator[Report]:
    return line_faults(shader, "illegal-lock")
