"""A register, a number or an offset does not fit its field.

Wrong:

```amdgcn
ds_read2_b32 v[0:1], v2 offset0:256
```

Right:

```amdgcn
ds_read2_b32 v[0:1], v2 offset0:255
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule


@rule(faults.RANGE, Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return program.reports(faults.RANGE)
