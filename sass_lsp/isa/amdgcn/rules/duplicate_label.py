"""A label is defined twice.

In a macro, end its name in \\@ or use a numbered label.

Wrong:

```amdgcn
top:
  s_nop 0
top:
  s_endpgm
```

Right:

```amdgcn
top:
  s_nop 0
end:
  s_endpgm
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.locations import Span
from sass_lsp.base.messages import on_line
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule("duplicate-label", Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    first: dict[str, tuple[int, Span]] = {}
    for number, (label, origin, _) in enumerate(function.expansion.labels if not function.expansion.uses_cpp else ()):
        earliest, span = first.setdefault(label.text, (number, origin.span(label)))
        if earliest != number and not label.text.isdigit():
            message = f"{shortened(label.text)} is defined " + on_line(span.line) + " already."
            yield Report(origin.span(label), message, related=(Related(span, "it is first defined here"),))
