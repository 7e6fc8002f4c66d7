"""A register is read while the instruction that writes it may still be running.

The hardware does not hold the reader back, so now and then it gets the old value. Every path from the writer to the
reader must wait for the writer's barrier; the reader's own wait counts.

Wrong:

```sass
[B------:R-:W2:-:S02]  LDG.E R2, desc[UR4][R4.64] ;
[B------:R-:W-:-:S05]  FADD R0, R2, R3 ;
```

Right:

```sass
[B------:R-:W2:-:S02]  LDG.E R2, desc[UR4][R4.64] ;
[B--2---:R-:W-:-:S05]  FADD R0, R2, R3 ;
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.sass.control import WAIT, Notation, spell_wait
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.scoreboard import Scoreboard


@rule("missing-wait", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    early_reads = Scoreboard(kernel).early_reads()
    needed: dict[Line, int] = {}
    for read in early_reads:
        needed[read.reader] = needed.get(read.reader, 0) | 1 << read.barrier
    for reader, use, register, writer, barrier in early_reads:
        assert writer.statement
        written = next(write for write in writer.meaning.writes if register in write.names)
        yield Report(
            reader.span(use.word),
            f"{register} is read before {writer.statement.name} on line {writer.number + 1} has written it: "
            f"wait for barrier {barrier}.",
            _remedy(reader, barrier, needed[reader]),
            (Related(writer.span(written.word), f"{register} is written here, under barrier {barrier}"),),
        )


def _remedy(reader: Line, barrier: int, needed: int) -> str:
    assert reader.control and reader.notation
    mask = reader.control.wait | needed
    if reader.notation is Notation.HEX and reader.dumped is not None:
        spelling = f"its second hex comment becomes {WAIT.write(reader.dumped, mask) >> 64:#018x}"
    else:
        spelling = spell_wait(mask, reader.notation)
    return f"add barrier {barrier} to this line's wait mask: {spelling}"
