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
from functools import lru_cache

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.sass.hazards.analysis import analysis_of
from sass_lsp.sass.hazards.effects import register_file
from sass_lsp.sass.hazards.history import ANYTHING, History
from sass_lsp.sass.hazards.stories import register_span
from sass_lsp.sass.kernel import Kernel

# Compilers fill a register piece by piece with these, and the first piece keeps the rest as it was.
_MERGES = ("PRMT", "LOP3", "P2R", "UPRMT", "ULOP3", "UP2UR")
_FIRST_BITS = {"R": 0, "UR": 256, "P": 512, "UP": 520}


@rule("unwritten-register", Severity.HINT)
def check(kernel: Kernel) -> Iterator[Report]:
    analysis = analysis_of(kernel)

    def written(index: int) -> int:
        return _mask(analysis.effects[index].writes) if kernel.instructions[index].meaning.has_slots else ANYTHING

    reported = 0
    for index, earlier in History(analysis, written).before_each():
        effects = analysis.effects[index]
        if effects.mnemonic in _MERGES:
            earlier |= _mask(effects.writes)
        if _mask(effects.reads) & ~(earlier | reported):
            line = kernel.instructions[index]
            for use in line.meaning.reads:
                if name := next((name for name in use.names if _mask((name,)) & ~(earlier | reported)), None):
                    reported |= _mask(use.names)
                    yield Report(
                        register_span(line, name, written=False), f"{name} is read, and nothing before this writes it."
                    )


@lru_cache(maxsize=60_000)
def _mask(names: tuple[str, ...]) -> int:
    files = map(register_file, names)
    return sum(1 << _FIRST_BITS[file] + int(name[len(file) :]) for name, file in zip(names, files, strict=True))
