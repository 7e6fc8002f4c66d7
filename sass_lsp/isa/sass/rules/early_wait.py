"""A barrier is waited for before it has counted up.

A barrier is reported to take two cycles to count up, and compilers never leave it fewer. A wait in the very next
instruction can find it still at zero, and let the instruction through. `DEPBAR` looks later, and is exempt.

Wrong:

```sass
[B------:R-:W0:-:S01]  LDS R2, [R4] ;
[B0-----:R-:W-:-:S05]  FADD R0, R2, R3 ;
```

Right:

```sass
[B------:R-:W0:-:S02]  LDS R2, [R4] ;
[B0-----:R-:W-:-:S05]  FADD R0, R2, R3 ;
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.function import SassFunction, sets_barrier
from sass_lsp.isa.sass.hazards import fixes
from sass_lsp.isa.sass.hazards.analysis import analysis_of


@rule("early-wait", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    for index, line in function.where(sets_barrier):
        control = line.control
        if control is None or control.stall != 1:
            continue
        own = {"write barrier": control.write_barrier, "read barrier": control.read_barrier}
        for after in analysis.paths.after(index) if line.statement else ():
            waiter = function.instructions[after]
            awaited = (name for name, barrier in own.items() if waiter.control and waiter.control.wait >> barrier & 1)
            if waiter.statement and (field := next(awaited, None)) and own[field] < BARRIER_COUNT:
                yield Report(
                    waiter.control_span("wait"),
                    f"Barrier {own[field]} is waited for 1 cycle after {analysis.name(index)} sets it, "
                    f"and takes {fixes.BARRIER_DELAY} to count up.",
                    f"raise the stall on line {line.number + 1} to {fixes.BARRIER_DELAY}",
                    (Related(line.control_span(field), f"barrier {own[field]} is set here"),),
                    fix=fixes.raise_stalls(analysis, range(index, index + 1), fixes.BARRIER_DELAY - 1),
                )
