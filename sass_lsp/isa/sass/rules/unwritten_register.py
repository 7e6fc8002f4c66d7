"""A register is read, and nothing on the way here writes it.

A kernel starts with whatever its registers held before. Only whole kernels are judged: a function or a fragment gets
values from elsewhere.

Wrong:

```sass
.section .text.add,"ax",@progbits
[B------:R-:W0:-:S02]  S2R R0, SR_TID.X ;
[B0-----:R-:W-:-:S05]  IADD3 R2, R3, 0x1, RZ ;
[B------:R-:W-:-:S05]  EXIT ;
```

Right:

```sass
.section .text.add,"ax",@progbits
[B------:R-:W0:-:S02]  S2R R0, SR_TID.X ;
[B0-----:R-:W-:-:S05]  IADD3 R2, R0, 0x1, RZ ;
[B------:R-:W-:-:S05]  EXIT ;
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import analysis_of
from sass_lsp.isa.sass.hazards.effects import register_bit
from sass_lsp.isa.sass.hazards.history import ANYTHING, unmet_needs
from sass_lsp.isa.sass.hazards.reports import register_span

# Compilers fill a register piece by piece with these, and the first piece keeps the rest as it was.
_MERGES = ("PRMT", "LOP3", "P2R", "UPRMT", "ULOP3", "UP2UR")


@rule("unwritten-register", Severity.HINT)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    pairs = zip(function.instructions, analysis.effects, strict=True)
    writes = [effects.write_set if line.decoded.has_slots else ANYTHING for line, effects in pairs]
    reported = 0
    for index, unwritten in unmet_needs(analysis, writes, [effects.read_set for effects in analysis.effects]):
        line, effects = function.instructions[index], analysis.effects[index]
        if effects.mnemonic in _MERGES:
            unwritten &= ~effects.write_set
        for use in line.decoded.reads:
            if name := next((name for name in use.names if register_bit(name) & unwritten & ~reported), None):
                reported |= sum(map(register_bit, use.names))
                span = register_span(line, name, written=False)
                yield Report(span, f"{name} is read, and nothing before this writes it.")
