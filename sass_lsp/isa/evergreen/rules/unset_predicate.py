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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("unset-predicate", Severity.WARNING)
def check(shader: Shader) -> Iterator[Report]:
    for clause in shader.clauses:
        for group in [group for group in clause.groups if group.special] if clause.start_seen else ():
            if line := next((line for line in group.special if line.encoding["PRED_SEL"]), None):
                yield Report(line.field_span("PRED_SEL"), "No earlier group of this clause has set the predicate.")
                break
            if any(line.encoding["UPDATE_PRED"] for line in group.special):
                break
