"""An instruction is predicated, but no earlier group of its clause has set the predicate with `Pred,`.

Wrong:

```evergreen
ALU clause starting at 4:
MOV * T0.X, T1.X, Pred_sel_one
```

Right:

```evergreen
ALU clause starting at 4:
PRED_SETE_INT * Pred,PredicateBit (MASKED), T1.X, 0.0,
MOV * T0.X, T1.X, Pred_sel_one
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program


@rule("unset-predicate", Severity.WARNING)
def check(program: Program) -> Iterator[Report]:
    for clause in program.clauses:
        for group in [group for group in clause.groups if group.special] if clause.start_seen else ():
            if line := next((line for line in group.special if line.instruction["PRED_SEL"]), None):
                yield Report(line.field_span("PRED_SEL"), "No earlier group of this clause has set the predicate.")
                break
            if any(line.instruction["UPDATE_PRED"] for line in group.special):
                break
