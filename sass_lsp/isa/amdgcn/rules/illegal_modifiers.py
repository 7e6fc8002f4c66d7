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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule(faults.MODIFIERS, Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    return function.reports(faults.MODIFIERS)
