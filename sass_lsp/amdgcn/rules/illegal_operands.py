"""An operand is of a kind or width that no form of the instruction takes there, or their number is wrong.

Hover on the mnemonic lists what each operand accepts.

Wrong:

```amdgcn
v_add_f64 v0, v[2:3], v[4:5]
```

Right:

```amdgcn
v_add_f64 v[0:1], v[2:3], v[4:5]
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule


@rule(faults.OPERANDS, Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return program.reports(faults.OPERANDS)
