"""The chip has no instruction of this name.

Wrong:

```sass
[B------:R-:W-:-:S04]  FFAM R0, R1, R2, R3 ;
```

Right:

```sass
[B------:R-:W-:-:S04]  FFMA R0, R1, R2, R3 ;
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import did_you_mean, shortened
from sass_lsp.sass import faults
from sass_lsp.sass.kernel import Kernel

# Instructions of older chips, and what does their work now.
_SUCCESSORS = {
    "IMUL": "IMAD",
    "XMAD": "IMAD",
    "ISCADD": "LEA",
    "SHL": "SHF",
    "SHR": "SHF",
    "RED": "REDG",
    "SSY": "BSSY",
}


@rule("unknown-mnemonic", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for line, (word,) in kernel.faults(faults.UnknownMnemonic):
        assert kernel.table
        guess = did_you_mean(_SUCCESSORS.get(word.text.upper(), word.text), kernel.table.mnemonics)
        yield Report(line.span(word), f"{kernel.chip.name} has no instruction {shortened(word.text)}.{guess}")
