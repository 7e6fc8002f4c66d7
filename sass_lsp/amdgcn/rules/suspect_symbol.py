"""What looks like a mistyped register is taken for a symbol.

The assembler makes a literal of it, for the linker to fill in.

Wrong:

```amdgcn
v_mov_b32 v0, V1
```

Right:

```amdgcn
v_mov_b32 v0, v1
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule


@rule(faults.SUSPECT_SYMBOL, Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    return program.reports(faults.SUSPECT_SYMBOL)
