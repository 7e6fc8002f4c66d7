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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule(faults.RANGE, Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    return function.reports(faults.RANGE)
