"""The instruction has no form that takes these operands.

An operand is of the wrong kind, missing or extra, or carries a sign, suffix or guard for which the form has no bit.
In the forms that the message lists, `R` is a register, `UR` a uniform register, `P` a predicate and `imm` a number.

Wrong:

```sass
[B------:R-:W-:-:S04]  FFMA R0, R1, 0.5, 2 ;
```

Right:

```sass
[B------:R-:W-:-:S04]  FFMA R0, R1, 0.5, R2 ;
```
"""

import difflib
import re
from collections.abc import Iterator

from sass_lsp.core.findings import Severity
from sass_lsp.core.rules import Report, rule
from sass_lsp.core.wording import did_you_mean, listed, shortened
from sass_lsp.sass import faults
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.elsewhere import other_chips_note
from sass_lsp.sass.encoder import has_modifiers, takes_label
from sass_lsp.sass.form import Form, readable_layout
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.statement import Statement

_CLOSEST = 3
_DECORATIONS = {"-": "negation", "|": "absolute value", "~": "inversion", "!": "inversion"}


@rule("illegal-operands", Severity.ERROR)
def check(kernel: Kernel) -> Iterator[Report]:
    for line, (word,) in kernel.faults(faults.NoForm):
        yield Report(line.span(word), _no_form(kernel, line))
    for line, unfit in kernel.faults(faults.UnfitToken):
        yield Report(line.span(unfit.word), _unfit(line, unfit) + other_chips_note(line))
    for line, (word, kind) in kernel.faults(faults.WrongGuard):
        wanted = {"P": "a predicate such as @P0", "UP": "a uniform predicate such as @UP0", "": "no guard"}[kind]
        yield Report(line.span(word), f"{_name(line)} cannot be guarded by {word.text}: it takes {wanted}.")
    for line, (word, reason) in kernel.faults(faults.WrongNumber):
        yield Report(line.span(word), f"{shortened(word.text)} does not fit {_name(line)}: {reason}.")


def _name(line: Line) -> str:
    assert line.statement
    return shortened(line.statement.name)


def _pieces(pattern: str) -> list[str]:
    return re.findall(r"[^, ]+| ", pattern)


def _no_form(kernel: Kernel, line: Line) -> str:
    statement = line.statement
    assert statement and kernel.table
    written = _pieces(statement.pattern)[:32]

    def unlikeness(form: Form) -> tuple[float, float, bool]:
        pieces = _pieces(form.pattern)
        in_place = sum(mine == theirs for mine, theirs in zip(written, pieces, strict=False))
        whole = difflib.SequenceMatcher(None, written, pieces).ratio() + in_place / max(1, len(written), len(pieces))
        within = difflib.SequenceMatcher(None, statement.pattern[:100], form.pattern).ratio()
        return -whole, -within, not form.observed

    forms = [
        form for form in kernel.table.forms(statement.mnemonic.text.upper()) if has_modifiers(form, statement.modifiers)
    ]
    layouts = dict.fromkeys(readable_layout(form.layout) for form in sorted(forms, key=unlikeness))
    closest = "; ".join(f"{_name(line)} {layout}".strip() for layout in list(layouts)[:_CLOSEST])
    given = shortened(readable_layout(statement.pattern.replace(",", ", ")))
    problem = f"has no form with the operands {given}" if given else "needs operands"
    note = other_chips_note(line)
    problem += f" on {kernel.chip.name}" * bool(note)
    return f"{_cause(statement, forms)}{_name(line)} {problem}.{note} Closest legal forms: {closest}"


def _cause(statement: Statement, forms: list[Form]) -> str:
    stray = next((operand for operand in statement.operands if operand.pattern == kinds.SYMBOL), None)
    if stray and not any(
        kinds.SYMBOL in form.operand_layouts or takes_label(form, -1) for form in forms if form.fields
    ):
        return f"{shortened(stray.text)} is no register or number. "
    if sum(operand.pattern.startswith("c") for operand in statement.operands) > 1:
        return "A word has room for one constant operand: load the other into a register first. "
    if " " in statement.pattern and not any(" " in form.pattern for form in forms):
        return f"A comma is missing before {shortened(statement.operands[-1].text)}. "
    return ""


def _unfit(line: Line, unfit: faults.UnfitToken) -> str:
    token = unfit.word.text
    text, index = shortened(kinds.token_text(token)), kinds.token_operand(token) or 0
    if token[1] == kinds.NAME:
        return f"{text} is no name that {_name(line)} takes here.{did_you_mean(text, unfit.fitting)}"
    suffixes = [mark for mark in unfit.fitting if mark.startswith(".")]
    guess = did_you_mean(text, suffixes) if text.startswith(".") else ""
    takes = f" It takes {listed(unfit.fitting)}." if unfit.fitting and not guess else ""
    what = _DECORATIONS.get(text, text)
    return f"This form of {_name(line)} has no bit for {what} on operand {index + 1}.{guess}{takes}"
