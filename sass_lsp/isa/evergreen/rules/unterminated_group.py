"""A group has no `*` before its literals or the end of its clause.

Wrong:

```evergreen
ALU clause starting at 4:
MOV T0.X, T1.X,
```

Right:

```evergreen
ALU clause starting at 4:
MOV * T0.X, T1.X,
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Edit, Severity
from sass_lsp.base.locations import Span
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses import fixes
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("unterminated-group", Severity.ERROR)
def check(shader: Shader) -> Iterator[Report]:
    for clause in shader.clauses:
        for group in clause.groups:
            if group.members and not group.ended and (group.literals or clause.end_seen):
                line = group.members[-1]
                span = line.span()
                where = "before its literals" if group.literals else "where its clause does"
                changes = {line: (1, Edit(Span(span.line, span.end, span.end), " *"))}
                may_go_on = not group.literals and shader.may_be_cut_off_in(clause)
                fix = fixes.set_field("End the group here", "LAST", changes, group.members, may_go_on)
                yield Report(span, f"This group does not end {where}.", f"put * behind {line.encoding.name}", fix=fix)
