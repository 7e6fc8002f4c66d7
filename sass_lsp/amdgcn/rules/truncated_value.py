"""The assembler takes this value, and drops some of its bits.

Wrong:

```amdgcn
buffer_load_dword v0, off, s[0:3], 0 offset:4100
```

Right:

```amdgcn
buffer_load_dword v0, off, s[0:3], s4 offset:4
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule


@rule(faults.TRUNCATED, Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    return program.reports(faults.TRUNCATED)
