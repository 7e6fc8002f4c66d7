"""The chip has no such instruction, or no such encoding of it.

Wrong:

```amdgcn
v_add_nc_u32 v0, v1, v2
```

Right:

```amdgcn
v_add_u32 v0, v1, v2
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import did_you_mean
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.function import AmdgcnFunction

_MOST_GUESSES = 20  # each compares a thousand names


@rule(faults.UNKNOWN_MNEMONIC, Severity.ERROR)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    for number, (line, fault) in enumerate(function.faults(faults.UNKNOWN_MNEMONIC)):
        guess = ""
        if fault.token.text in function.expansion.macros:
            guess = " A macro of this name is defined only further down."
        elif not fault.help and number < _MOST_GUESSES:
            guess = did_you_mean(fault.token.text, (*function.table.mnemonics, *function.expansion.macros))
        yield line.report(fault.token, fault.message + guess, fault.help)
