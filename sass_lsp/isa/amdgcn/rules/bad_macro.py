"""A macro, repeat, condition or comment is not closed, or a macro or `.set` has the wrong arguments.

Wrong:

```amdgcn
.macro clear register
  v_mov_b32 \\register, 0
.endm
clear v0, v1
```

Right:

```amdgcn
.macro clear register
  v_mov_b32 \\register, 0
.endm
clear v0
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule("bad-macro", Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    return (origin.report(None, message) for origin, message in function.expansion.errors)
