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

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.function import AmdgcnFunction


@rule("duplicate-label", Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    labels, first = function.expansion.labels, dict[str, int]()
    for number, (label, origin, _) in enumerate(labels if not function.expansion.uses_cpp else ()):
        if first.setdefault(label.text, number) != number and not label.text.isdigit():
            token, earliest, _ = labels[first[label.text]]
            message = f"{shortened(label.text)} is defined " + earliest.on_its_line + " already."
            yield origin.report(label, message, "", earliest.note("it is first defined here", token))
