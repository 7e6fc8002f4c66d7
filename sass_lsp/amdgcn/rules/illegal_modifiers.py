"""A modifier is not in this form or on this chip, is missing, or stands in the wrong order.

neg and abs exist for float sources, and clamp, omod and op_sel for some opcodes. The cache bits differ by chip. An
atomic has a destination exactly when it has the bit for returning.

Wrong:

```amdgcn
global_load_dword v0, v[2:3], off glc
```

Right:

```amdgcn
global_load_dword v0, v[2:3], off sc0
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule


@rule(faults.MODIFIERS, Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return program.reports(faults.MODIFIERS)
