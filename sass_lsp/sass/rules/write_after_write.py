"""A register is overwritten while an earlier instruction may still have to write it.

The earlier result can arrive last, and then it replaces the newer one. No wait is needed between two instructions of
a unit that delivers in order, such as two `LDS`.

Wrong:

```sass
[B------:R-:W2:-:S02]  LDG.E R2, desc[UR4][R4.64] ;
[B------:R-:W-:-:S05]  MOV R2, RZ ;
```

Right:

```sass
[B------:R-:W2:-:S02]  LDG.E R2, desc[UR4][R4.64] ;
[B--2---:R-:W-:-:S05]  MOV R2, RZ ;
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.sass.hazards.scoreboard import Access
from sass_lsp.sass.hazards.stories import Cause, stories
from sass_lsp.sass.kernel import Kernel


@rule("write-after-write", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for story in stories(kernel, Cause.NO_WAIT, Access.WRITE_AFTER_WRITE):
        yield story.asking_for_wait()
