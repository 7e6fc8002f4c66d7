"""LLVM would keep these two instructions apart, but AMD's own kernels do not.

This rule is off unless the settings give it a level. Among what it finds are a carry, a mask or a lane straight after
the VALU that wrote it, `m0` straight before `buffer_load ... lds`, DPP whose other operands are fresh, `v_cmpx` before
a memory access, and loads in a row that could not be replayed if the target leaves `xnack` open.

Wrong:

```amdgcn
v_add_co_u32 v0, vcc, v0, v2
v_addc_co_u32 v1, vcc, v1, v3, vcc
```

Right:

```amdgcn
v_add_co_u32 v0, vcc, v0, v2
s_nop 1
v_addc_co_u32 v1, vcc, v1, v3, vcc
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import reports
from sass_lsp.isa.amdgcn.hazards.clashes import Clashes
from sass_lsp.isa.amdgcn.hazards.wait_states import shortfalls


@rule("cautious-nop", Severity.WARNING, is_on_by_default=False)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    certain = {short.later for short in shortfalls(function)}
    cautious = (short for short in shortfalls(function, is_cautious=True) if short.later not in certain)
    yield from reports.of_shortfalls(function, cautious)
    required = {clash.later for clash in Clashes(function).found()}
    clashes = Clashes(function, is_cautious=True).found()
    yield from reports.of_clashes(function, (clash for clash in clashes if clash.later not in required))
