"""No form of the instruction has this modifier.

Wrong:

```sass
[B------:R-:W-:-:S04]  IMAD.WIED R2, R0, 0x4, R6 ;
```

Right:

```sass
[B------:R-:W-:-:S04]  IMAD.WIDE R2, R0, 0x4, R6 ;
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import did_you_mean, listed, shortened
from sass_lsp.sass import faults
from sass_lsp.sass.kernel import Kernel

_LONGEST_LIST = 16


@rule("unknown-modifier", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for line, (word, known) in kernel.faults(faults.UnknownModifier):
        assert line.statement
        mnemonic = line.statement.mnemonic.text.upper()
        message = f"{mnemonic} has no modifier {shortened(word.text)}.{did_you_mean(word.text, known)}"
        choices = f"{mnemonic} takes {listed(known) or 'no modifiers'}" if len(known) <= _LONGEST_LIST else ""
        yield Report(line.span(word), message, choices)
