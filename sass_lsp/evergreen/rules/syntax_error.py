"""A line is not an instruction, a literal line, a label, a directive or a comment.

The groups and counts around it are not judged, so it causes no second finding.

Wrong:

```evergreen
MOV * T0.X, KC0[2.Y,
```

Right:

```evergreen
MOV * T0.X, KC0[2].Y,
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.evergreen.program import Program


@rule("syntax-error", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    for line in program.lines:
        if line.whole and (fault := line.meaning.parsed.fault):
            word, message = fault.described(";", (("[", "]"), ("(", ")")))
            yield Report(line.span(word), message)
