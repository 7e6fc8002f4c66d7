"""A shared address lies past the kernel's memory, or is not aligned to its width.

A launch may add memory to what the kernel declares. So an address past that is reported only if the block's size is
known and no thread writes there. Cubins and the listings of nvdisasm have both sizes; those of cuobjdump have neither.

Wrong:

```sass
[B------:R-:W0:Y:S15]  S2R R0, SR_TID.X ;
[B0-----:R-:W-:Y:S15]  SHF.L.U32 R2, R0, 0x2, RZ ;
[B------:R-:W0:Y:S15]  LDS.64 R4, [R2] ;
[B0-----:R-:W-:Y:S15]  EXIT ;
```

Right:

```sass
[B------:R-:W0:Y:S15]  S2R R0, SR_TID.X ;
[B0-----:R-:W-:Y:S15]  SHF.L.U32 R2, R0, 0x3, RZ ;
[B------:R-:W0:Y:S15]  LDS.64 R4, [R2] ;
[B0-----:R-:W-:Y:S15]  EXIT ;
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa import race_reports
from sass_lsp.isa.sass.function import SassFunction


@rule("shared-bounds", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    yield from race_reports.bad_addresses(function)
