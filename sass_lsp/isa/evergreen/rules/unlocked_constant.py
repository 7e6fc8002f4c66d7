"""A clause reads a constant that its control-flow line has not locked.

Wrong:

```evergreen
ALU 0, @2, KC0[CB0:0-32], KC1[]
CF_END
ALU clause starting at 2:
MOV * T0.X, KC1[0].X,
```

Right:

```evergreen
ALU 0, @2, KC0[CB0:0-32], KC1[]
CF_END
ALU clause starting at 2:
MOV * T0.X, KC0[0].X,
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.messages import line_number
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.shader import Shader
from sass_lsp.isa.evergreen.encoding.alu import CONSTANTS_A_BANK, FIRST_CONSTANT
from sass_lsp.isa.evergreen.encoding.control_flow import locked


@rule("unlocked-constant", Severity.ERROR)
def check(shader: Shader) -> Iterator[Report]:
    for clause in shader.clauses:
        control = clause.control
        if control is None or control.encoding.word is None:
            continue
        reported = set()
        for line, source in (read for group in clause.groups for read in group.cache_reads):
            bank, index = divmod(source.selector - FIRST_CONSTANT, CONSTANTS_A_BANK)
            size = len(locked(control.encoding.values, bank))
            if index >= size and bank not in reported:
                reported.add(bank)
                yield Report(
                    line.span(source.part.token),
                    f"{source.part.text} is not locked: "
                    + line_number(control.number)
                    + f" locks {size or 'no'} constants for KC{bank}.",
                    related=(Related(control.field_span(f"KCACHE_MODE{bank}"), "the lock is here"),),
                )
