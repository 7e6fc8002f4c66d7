"""LDS is read while a copy into it has not been waited for at all.

Addresses are not compared. So this is not reported once LDS holds other data, from a store or from a copy that was
waited for: the read may be of the other half of a double buffer.

Wrong:

```amdgcn
global_load_lds_dword v[0:1], off
ds_read_b32 v2, v3
```

Right:

```amdgcn
global_load_lds_dword v[0:1], off
s_waitcnt vmcnt(0)
ds_read_b32 v2, v3
```
"""

from collections.abc import Iterator

from sass_lsp.analysis.paths import reached
from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.ir.opinfo import Space
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.waits import Waits


@rule("unawaited-copy", Severity.HINT)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    hazards = [each for each in function.analysis(Waits).hazards if each.registers == registers.LDS]
    stores = function.where(lambda op: op.stores is Space.SHARED and not op.is_async_copy)
    filled = reached([*stores, *function.unknown] if hazards else (), function.cfg.after)
    for hazard in hazards:
        if not hazard.follows_a_copy and hazard.later not in filled:
            earlier, later = function.instructions[hazard.earlier], function.instructions[hazard.later]
            message = "Nothing has waited for " + earlier.name + ", which may still be writing LDS."
            yield later.report(None, message, "if this reads that data, wait for vmcnt", earlier.note("the copy"))
