"""The text of an instruction and the hex comments beside it disagree.

The text is checked as the instruction, and the hex gives its control code. A tool that reads the hex would run
something else.

The help gives the word for the text. Bits that the text does not show, such as the descriptor of a global access on
sm_8x, are those of the old word or of the kernel. Where neither tells, no word is given.

Wrong:

```sass
MOV R2, R1 ;  /* 0x0000000100007202 */
              /* 0x000fe20000000f00 */
```

Right:

```sass
MOV R2, R1 ;  /* 0x0000000100027202 */
              /* 0x000fe20000000f00 */
```
"""

from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.assembler import assemble
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import UNSCHEDULED


@rule("stale-encoding", Severity.WARNING)
def check(kernel: Kernel) -> Iterator[Report]:
    if kernel.chip.assumed:  # the words may be another chip's
        return
    for index, line in kernel.where(_has_another_word):
        if line.dumped is not None and line.statement and kernel.table and kernel.is_stale(index):
            word, guess = assemble(kernel, index)
            decoded = kernel.table.decode(line.dumped, kernel.address(index))
            says = f"says {decoded.text}" if decoded else f"is no instruction of {kernel.chip.name}"
            halves = "" if word is None else f"the text encodes as {word & (1 << 64) - 1:#018x} {word >> 64:#018x}"
            advice = f"{guess.subject} is not known; {guess.remedy}" if guess else halves
            yield Report(line.span(line.statement.name_word), f"The hex beside this instruction {says}.", advice)


def _has_another_word(line: Line) -> bool:
    """A label's distance is not compared, and so a branch to one differs only if the rest does."""
    encoding, statement = line.meaning.encoding, line.statement
    if line.dumped is None or encoding is None or encoding.form is None or statement is None:
        return False
    differing = line.dumped & UNSCHEDULED ^ encoding.word
    for atom in encoding.unplaced:
        if statement.atoms()[atom].kind == kinds.INTEGER:
            return True
        differing &= ~field.bits.mask if (field := encoding.form.fields[atom]) else -1
    return differing != 0
