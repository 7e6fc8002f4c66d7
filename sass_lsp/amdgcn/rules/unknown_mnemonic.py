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

from sass_lsp.amdgcn import faults
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import did_you_mean

_MOST_GUESSES = 20  # each compares a thousand names


@rule(faults.UNKNOWN_MNEMONIC, Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    for number, (line, fault) in enumerate(program.faults(faults.UNKNOWN_MNEMONIC)):
        guess = ""
        if fault.word.text in program.expansion.macros:
            guess = " A macro of this name is defined only further down."
        elif not fault.help and number < _MOST_GUESSES:
            guess = did_you_mean(fault.word.text, (*program.table.mnemonics, *program.expansion.macros))
        yield line.report(fault.word, fault.message + guess, fault.help)
