"""A barrier is waited for, and nothing on the way here sets it.

That costs nothing, but it often means that the wrong number was typed. Only whole kernels are judged.

Wrong:

```sass
.section .text.add,"ax",@progbits
[B------:R-:W0:-:S02]  S2R R0, SR_TID.X ;
[B01----:R-:W-:-:S05]  IADD3 R0, R0, 0x1, RZ ;
[B------:R-:W-:-:S05]  EXIT ;
```

Right:

```sass
.section .text.add,"ax",@progbits
[B------:R-:W0:-:S02]  S2R R0, SR_TID.X ;
[B0-----:R-:W-:-:S05]  IADD3 R0, R0, 0x1, RZ ;
[B------:R-:W-:-:S05]  EXIT ;
```
"""

from collections.abc import Iterator

from sass_lsp.core.bits import set_bits
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import listed
from sass_lsp.sass.control import ALL_BARRIERS
from sass_lsp.sass.hazards.analysis import analysis_of
from sass_lsp.sass.hazards.history import History
from sass_lsp.sass.kernel import Kernel


@rule("needless-wait", Severity.HINT)
def check(kernel: Kernel) -> Iterator[Report]:
    analysis = analysis_of(kernel)

    def barriers_set(index: int) -> int:
        control = kernel.instructions[index].control
        return 1 << control.write_barrier | 1 << control.read_barrier if control else ALL_BARRIERS

    for index, earlier in History(analysis, barriers_set).before_each():
        line = kernel.instructions[index]
        # Waiting for all is how compilers, and people, say "whatever may be pending".
        if line.control and line.control.wait & ~earlier and line.control.wait != ALL_BARRIERS and line.statement:
            numbers = [str(barrier) for barrier in set_bits(line.control.wait & ~earlier)]
            message = f"Nothing before this sets barrier {listed(numbers, 'or')}, so the wait is for nothing."
            yield Report(line.control_span("wait"), message)
