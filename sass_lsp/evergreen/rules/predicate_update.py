"""A group has two predicate or kill instructions, or another opcode has `ExecMask,` or `Pred,`.

Wrong:

```evergreen
ADD * Pred,T0.X, T1.X, T1.Y,
```

Right:

```evergreen
PRED_SETE_INT * Pred,PredicateBit (MASKED), T1.X, 0.0,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program


@rule("predicate-update", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    for group in [group for group in program.groups if group.special]:
        deciders = [line for line in group.special if line.instruction.has_kind("pred", "kill")]
        # A 64-bit comparison is one instruction in two slots.
        if len(deciders) > 1 and not deciders[0].instruction.has_kind("f64"):
            yield Report(deciders[1].span(), "This group already has a predicate or kill instruction.")
        for line in group.special:
            flag = next((name for name in ("UPDATE_EXEC_MASK", "UPDATE_PRED") if line.instruction[name]), None)
            if flag and line not in deciders:
                yield Report(line.field_span(flag), f"{line.instruction.name} has no condition to update this with.")
