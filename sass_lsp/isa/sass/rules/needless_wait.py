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

from sass_lsp.base.bits import set_bits
from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import listed
from sass_lsp.isa.sass.control.code import ALL_BARRIERS
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import analysis_of
from sass_lsp.isa.sass.hazards.history import unmet_needs
from sass_lsp.isa.sass.instruction import Instruction


@rule("needless-wait", Severity.HINT)
def check(function: SassFunction) -> Iterator[Report]:
    for index, barriers in unmet_needs(
        analysis_of(function), function.each(_barriers_set), function.each(_barriers_awaited)
    ):
        line = function.instructions[index]
        if line.statement:
            numbers = [str(barrier) for barrier in set_bits(barriers)]
            message = f"Nothing before this sets barrier {listed(numbers, 'or')}, so the wait is for nothing."
            yield Report(line.control_span("wait"), message)


def _barriers_set(line: Instruction) -> int:
    return 1 << line.control.write_barrier | 1 << line.control.read_barrier if line.control else ALL_BARRIERS


def _barriers_awaited(line: Instruction) -> int:
    """Waiting for all is how compilers, and people, say "whatever may be pending"."""
    return line.control.wait if line.control and line.control.wait != ALL_BARRIERS else 0
