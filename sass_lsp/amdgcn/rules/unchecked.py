"""Something could not be checked, so the lack of other findings proves nothing about it.

The causes are a chip that is not named or has no table, a symbol, macro or included file that is not known, a
raw word among the instructions, and a fragment that branches to a label it lacks.

Wrong:

```amdgcn
v_mov_b32 v[result], 0
```

Right:

```amdgcn
.set result, 4
v_mov_b32 v[result], 0
```
"""

import re
from collections.abc import Iterator

from sass_lsp.amdgcn.chips import FAMILIES, Chip
from sass_lsp.amdgcn.program import Program
from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import shortened

_GAP = "It is taken to wait for everything."


@rule("unchecked", Severity.INFORMATION)
def check(program: Program) -> Iterator[Report]:
    if program.chip.assumed and (first := next((line for line in program.lines if line.code), None)):
        remedy = f"name it with a comment such as ; sass-lsp: arch={program.chip.name}"
        yield Report(first.span(), chip_note(program.chip), remedy, once_per_file=True)
    # One missing file or symbol is the cause of many gaps, so each kind is told once.
    for origin, why in {why: (origin, why) for origin, why in reversed(program.expansion.notes)}.values():
        yield Report(origin.span(), why, once_per_file=True)
    for kind in (_doubtful, _unresolved, _raw_words, _lost):
        if reports := list(kind(program)):
            others = f" {len(reports) - 1} more like it follow." * (len(reports) > 1)
            yield reports[0]._replace(message=reports[0].message + others)


def _doubtful(program: Program) -> Iterator[Report]:
    for line in program.doubtful:
        yield line.report(None, f"This may use a macro that is not known here, so it is not checked. {_GAP}")


def _unresolved(program: Program) -> Iterator[Report]:
    for index, line in program.unusual:
        encoding = line.meaning.encoding
        if word := line.meaning.unresolved:
            yield line.report(word, f"The value of {shortened(word.text)} is not known, so this is not checked. {_GAP}")
        elif (
            encoding
            and encoding.unknown
            and line.meaning.form
            and not line.meaning.faults
            and not program.branch_operand(index)
        ):
            # What the linker fills in needs no check, and neither does a name that the assembler has.
            for word, _ in (each for placing in encoding.placings for each in placing.unknown):
                if not program.is_address(word.text) and not re.search(r"[A-Z]{2}_|fmt:", word.text):
                    yield line.report(word, f"The value of {shortened(word.text)} is not known, so it is not checked.")


def _raw_words(program: Program) -> Iterator[Report]:
    noted = {origin for origin, _ in (*program.expansion.notes, *program.expansion.stops, *program.expansion.errors)}
    for index, line in program.unusual:
        is_reached = index and program.lines[index - 1].code and index in program.after(index - 1)
        if (
            not line.code
            and line.origin not in noted
            and is_reached
            and any(each.code for each in program.lines[index + 1 : index + 33])
        ):
            yield Report(line.origin.span(), f"This stands for instructions that are not checked. {_GAP}")


def _lost(program: Program) -> Iterator[Report]:
    for line, word in program.lost_branches() if not program.has_all_labels else ():
        yield line.report(word, f"{shortened(word.text)} is not in this text, so this path is not followed.")


def chip_note(chip: Chip) -> str:
    if chip.assumed:
        return "No chip is named, so only what is wrong on every chip that fits the instructions is an error."
    return f"{shortened(chip.name)} is not a known chip, so nothing is checked. Known chips: {', '.join(FAMILIES)}."
