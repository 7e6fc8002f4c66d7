"""An LDS address lies past the kernel's memory, or is not aligned to its width.

A launch may add memory to what the kernel declares. So an address past that is reported only if the block's size is
known and no thread writes there. Only atomics must be aligned; whether other accesses must depends on the driver.

Wrong:

```amdgcn
k:
v_mov_b32 v1, 2
ds_add_u32 v1, v0
s_endpgm
.amdhsa_kernel k
.amdhsa_next_free_vgpr 4
.amdhsa_next_free_sgpr 8
.amdhsa_accum_offset 4
.end_amdhsa_kernel
```

Right:

```amdgcn
k:
v_mov_b32 v1, 4
ds_add_u32 v1, v0
s_endpgm
.amdhsa_kernel k
.amdhsa_next_free_vgpr 4
.amdhsa_next_free_sgpr 8
.amdhsa_accum_offset 4
.end_amdhsa_kernel
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa import race_reports
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule("shared-bounds", Severity.WARNING)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    yield from race_reports.bad_addresses(function)
