"""A kernel defines a label twice, as after unrolling a loop by copy and paste.

Branches are followed to the first. In text with no `.section` or `Function` header, which may hold several kernels,
this is a warning.

Wrong:

```sass
.section .text.k,"ax",@progbits
.L_loop:
[B------:R-:W-:-:S05]  @P0 BRA `(.L_loop) ;
.L_loop:
```

Right:

```sass
.section .text.k,"ax",@progbits
.L_loop:
[B------:R-:W-:-:S05]  @P0 BRA `(.L_loop) ;
.L_next:
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import shortened
from sass_lsp.sass.kernel import Kernel


@rule("duplicate-label", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for name, span in kernel.repeated_labels if kernel.instructions else ():
        first = kernel.label_spans[name]
        yield Report(
            span,
            f"{shortened(name)} is already defined on line {first.line + 1}.",
            related=(Related(first, "it is first defined here"),),
            severity=None if kernel.whole else Severity.WARNING,
        )
