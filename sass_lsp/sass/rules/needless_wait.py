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
from sass_lsp.sass.hazards.history import unmet_needs
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line


@rule("needless-wait", Severity.HINT)
def check(kernel: Kernel) -> Iterator[Report]:
    for index, barriers in unmet_needs(analysis_of(kernel), kernel.each(_barriers_set), kernel.each(_barriers_awaited)):
        line = kernel.instructions[index]
        if line.statement:
            numbers = [str(barrier) for barrier in set_bits(barriers)]
            message = f"Nothing before this sets barrier {listed(numbers, 'or')}, so the wait is for nothing."
            yield Report(line.control_span("wait"), message)


def _barriers_set(line: Line) -> int:
    return 1 << line.control.write_barrier | 1 << line.control.read_barrier if line.control else ALL_BARRIERS


def _barriers_awaited(line: Line) -> int:
    """Waiting for all is how compilers, and people, say "whatever may be pending"."""
    return line.control.wait if line.control and line.control.wait != ALL_BARRIERS else 0
