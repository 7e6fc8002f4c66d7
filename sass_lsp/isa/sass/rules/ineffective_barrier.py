"""An instruction of fixed latency sets a barrier, which it cannot signal.

nvdisasm accepts this, and no compiler emits it. A wait for that barrier protects nothing: such a result is made safe by
stalls.

Wrong:

```sass
[B------:R-:W0:-:S04]  FADD R2, R4, R5 ;
[B0-----:R-:W-:-:S05]  FMUL R0, R2, R3 ;
```

Right:

```sass
[B------:R-:W-:-:S04]  FADD R2, R4, R5 ;
[B------:R-:W-:-:S05]  FMUL R0, R2, R3 ;
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.function import SassFunction, sets_barrier
from sass_lsp.isa.sass.hazards.analysis import analysis_of


@rule("ineffective-barrier", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    for index, line in function.where(sets_barrier):
        effects = analysis.effects[index]
        control, encoding = line.control, line.decoded.encoding
        if control and effects.operation in analysis.timing.fixed and encoding and encoding.form:
            for field, barrier in (("read barrier", control.read_barrier), ("write barrier", control.write_barrier)):
                if barrier < BARRIER_COUNT and field[0] in encoding.form.barriers:  # else it cannot even be encoded
                    message = f"{effects.mnemonic} has a fixed latency, and does not signal {field} {barrier}."
                    yield Report(line.control_span(field), message, "remove the barrier: stalls protect this result")
