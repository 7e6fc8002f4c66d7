"""The chip has no instruction of this name.

If other chips have it, the message names them.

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
from sass_lsp.sass.chips import describe_families
from sass_lsp.sass.elsewhere import families_with
from sass_lsp.sass.kernel import Kernel

# What does an instruction's work on the chips that lack it.
_STAND_INS = {
    "IMUL": "IMAD",
    "XMAD": "IMAD",
    "ISCADD": "LEA",
    "SHL": "SHF",
    "SHR": "SHF",
    "RED": "REDG",
    "REDG": "RED",
    "ULDC": "LDCU",
    "LDCU": "ULDC",
    "IADD": "IADD3",
    "SSY": "BSSY",
}


@rule("unknown-mnemonic", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for line, (word,) in kernel.faults(faults.UnknownMnemonic):
        assert kernel.table
        name, chip, known = word.text.upper(), kernel.chip.name, kernel.table.mnemonics
        stand_in = _STAND_INS.get(name, "")
        if families := families_with(name):
            message = f"{name} needs {describe_families(families, 'or')}: {chip} does not have it."
            yield Report(line.span(word), message + f" Did you mean {stand_in}?" * (stand_in in known))
        else:
            guess = did_you_mean(stand_in or word.text, known)
            yield Report(line.span(word), f"{chip} has no instruction {shortened(word.text)}.{guess}")
