"""A line is not an instruction, a label, a directive or a comment.

The other lines are still checked. The broken one is taken to wait for every barrier, so it causes no second finding.

Wrong:

```sass
[B------:R-:W0:-:S01]  LDS R0, [R2+0x10 ;
```

Right:

```sass
[B------:R-:W0:-:S01]  LDS R0, [R2+0x10] ;
```
"""

import re
from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import shortened
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.statement import Word
from sass_lsp.sass.syntax import MAX_LINE_LENGTH, SyntaxFault

_PAIRS = (("/*", "*/"), ("[", "]"), ("(", ")"), ("{", "}"))
_ODD_CHARACTER = re.compile(r"[^ -~\t\f\v\u00a0\ufeff]")
_SHAPE = "An instruction reads like @P0 IADD3 R0, R1, 0x4, RZ ;"


@rule("syntax-error", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for line in kernel.instructions:
        parsed = line.meaning.parsed
        if parsed.fault:
            yield _report(line, parsed.fault)
        elif parsed.statement and not parsed.statement.terminated and line.notation and not kernel.alone:
            # Debuggers and profilers print no semicolons, but they print no control codes either.
            end = parsed.statement.end
            yield Report(line.span(Word("", end - 1, end)), "This instruction has no closing semicolon.", "add ;")


def _report(line: Line, fault: SyntaxFault) -> Report:
    span, code = line.span(fault.word), fault.line.partition("//")[0]
    if len(fault.line) > MAX_LINE_LENGTH:
        return Report(span, f"This line is not read: it is longer than {MAX_LINE_LENGTH:,} characters.")
    for opening, closing in _PAIRS:
        if code.count(opening) > code.count(closing):
            start = code.find(opening) if opening == "/*" else code.rfind(opening)
            place = line.span(Word(opening, start, start + len(opening)))
            return Report(place, f"This {opening} is not closed.", f"add {closing}")
    if odd := _ODD_CHARACTER.search(code):
        place = line.span(Word(odd[0], *odd.span()))
        return Report(place, f"The character U+{ord(odd[0]):04X} cannot stand outside a comment.")
    if not fault.word.text.strip():
        # The parser wanted something here. Underline what stands before, as there is nothing else to see.
        end = len(fault.line[: fault.word.start].rstrip())
        return Report(line.span(Word("", max(0, end - 1), end)), "Something is missing after this.", _SHAPE)
    return Report(span, f"Unexpected {shortened(fault.word.text)!r}.", _SHAPE)
