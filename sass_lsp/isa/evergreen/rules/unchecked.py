"""Something could not be checked, so the lack of other findings proves nothing about it.

llc's output does not name its chip. Without `--arch` or encodings, the families that fit the code best are tried, and
only what is wrong on all of them is reported.

Wrong:

```evergreen
MOV * T0.X, T1.X,
```

Right:

```evergreen
MOV * T0.X, T1.X, ; encoding: [0x01,0x00,0x00,0x80,0x90,0x0c,0x00,0x00]
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.evergreen.clauses.shader import Shader


@rule("unchecked", Severity.INFORMATION)
def check(shader: Shader) -> Iterator[Report]:
    first = next((line for line in shader.lines if line.decoded.encoding), None)
    if first and shader.is_guessed and not any(line.dumped for line in shader.lines):
        message = "No chip is named, so only what is wrong on every family that fits is reported."
        yield Report(first.span(), message, "give --arch, or keep llc's encoding comments", once_per_file=True)
