"""Rewrites a listing's control codes in another notation."""

import re
from collections.abc import Iterator

from sass_lsp.core.findings import Edit, Span
from sass_lsp.core.language import Source, Unconvertible
from sass_lsp.sass.analysis import context_of, kernel_of
from sass_lsp.sass.control import BARRIER_COUNT, BRACKETED, NO_BARRIER, NOTATIONS, Control, Notation
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.respell import spell_field
from sass_lsp.sass.source import SassSource

_PREFIX_ORDER = ("wait", "read barrier", "write barrier", "yield", "stall")
_NOTATION_COMMENT = re.compile(r"\s*(?://|#)\s*sass-lsp:\s*notation=\w+\s*")
_HALF = (1 << 64) - 1


def converted(source: Source, lines: list[str], target: str) -> list[str]:
    """The hex stays on each line whose word has bits that its text does not show, so that nothing is lost."""
    if not isinstance(source, SassSource):
        raise Unconvertible("only SASS has control codes")
    notation, regions = NOTATIONS[target], source.regions()
    kernels = [kernel_of(region) for region in regions]
    if not any(line.notation for kernel in kernels for line in kernel.instructions):
        raise Unconvertible("there are no control codes that can be read; dump sm_70 or later with nvdisasm -hex")
    dialect, result = context_of(regions[0]).dialect, list(lines)
    if dialect.names is not None:
        raise Unconvertible("this source has tables or scripts, which only its own assembler can read")
    edits = [
        edit
        for kernel in kernels
        for index, line in enumerate(kernel.instructions)
        for edit in _edits(kernel, index, lines[line.number], notation)
    ]
    for (number, start, end), text in sorted(edits, reverse=True):
        result[number] = result[number][:start] + text + result[number][end:]
    touched = {edit.span.line for edit in edits}
    is_hash_foreign = dialect.has_colons and notation not in (Notation.COLONS, Notation.MAXAS)
    kept = [
        re.sub(r"(?<![\w.$])#", "//", text, count=is_hash_foreign) if is_hash_foreign else text
        for number, line in enumerate(result)
        if (text := line.rstrip() if number in touched else line) or number not in touched
        if not _NOTATION_COMMENT.fullmatch(text)
    ]
    # These look like another notation, so the file has to say which it is.
    is_ambiguous = notation in (Notation.MAXAS, Notation.COLONS, Notation.CUBIT) or (
        notation in BRACKETED
        and dialect.brackets is Notation.CUBIT
        and any(line.lstrip().startswith(".entry") for line in lines)
    )
    opener = "//" if notation in BRACKETED else "#"
    return [f"{opener} sass-lsp: notation={target}"] * is_ambiguous + kept


def _edits(kernel: Kernel, index: int, text: str, notation: Notation) -> Iterator[Edit]:
    line = kernel.instructions[index]
    control, statement = line.control, line.statement
    if statement is None or (line.spelt and control is None):
        raise Unconvertible("this cannot be read; `sass-lsp check` says why", line.number)
    if control is None:
        return
    word, is_hex = kernel.word(index), notation is Notation.HEX
    if is_hex and (word is None or kernel.chip.assumed):
        reason = (
            "name the chip, with --arch" if kernel.chip.assumed else "it cannot be encoded; `sass-lsp check` says why"
        )
        raise Unconvertible(reason, line.number)
    is_dumped = line.dumped is not None and not kernel.is_stale(index)
    keeps_hex = is_dumped and (line.meaning.needs_word or kernel.encode(index) != (word or line.dumped))
    if not is_hex and (BARRIER_COUNT in control[2:4] or (notation is Notation.TOKENS and control[:2] == (0, False))):
        raise Unconvertible("this control code is illegal, and has no spelling", line.number)
    label = line.meaning.parsed.label
    indent = len(text) - len(text[line.span(label).end + 1 if label else 0 :].lstrip())
    for span in _spelt_spans(line, text):
        yield Edit(span, "")
    yield from (Edit(span, "") for span in line.dumped_spans)
    end = line.span(
        statement.operand_word(len(statement.operands) - 1) if statement.operands else statement.name_word
    ).end
    closed = line.column + statement.end
    second = ""
    tail = " ;" * (not statement.terminated)
    if is_hex or keeps_hex:
        word = word or line.dumped
        assert word is not None
        tail += f"  /* {word & _HALF:#018x} */"
        if is_hex:  # behind a comment, which must stay on the instruction's line
            second = "\n" + " " * (closed + 2) + f"/* {word >> 64:#018x} */"
        else:
            tail += f" /* {word >> 64:#018x} */"
    if notation is Notation.TOKENS:
        tokens = "".join(f" {token}" for token in _tokens(control))
        if end == closed:
            tail = tokens + tail
        else:
            yield Edit(Span(line.number, end, end), tokens)
    elif not is_hex:
        code = ":".join(spell_field(name, control, notation) for name in _PREFIX_ORDER)
        # The grammar takes an address on either side of a code, and CuAssembler has it behind.
        yield Edit(Span(line.number, indent, indent), f"[{code}]  " if notation in BRACKETED else f"{code}  ")
    if re.search(r"//|#|/\*(?! 0x)", text[closed:]):
        yield Edit(Span(line.number, len(text), len(text)), second)
    else:
        tail += second
    yield Edit(Span(line.number, closed, closed), tail)


def _spelt_spans(line: Line, text: str) -> Iterator[Span]:
    """With the blanks that set each apart."""
    spelt = line.spelt
    if spelt is None:
        return
    if spelt.notation is Notation.TOKENS:
        for span in map(line.spelt_span, spelt.places.values()):
            yield span._replace(start=len(text[: span.start].rstrip()))
    elif spelt.code and spelt.notation is Notation.SCHED:
        span = line.spelt_span(spelt.code)
        yield Span(line.number, len(text[: text.rindex("/*", 0, span.start)].rstrip()), text.index("*/", span.end) + 2)
    elif spelt.code:
        span = line.spelt_span(spelt.code)
        yield span._replace(end=len(text) - len(text[span.end :].lstrip()))


def _tokens(control: Control) -> Iterator[str]:
    present = (control.wait, control.read_barrier != NO_BARRIER, control.write_barrier != NO_BARRIER, control.stall)
    names = ("wait", "read barrier", "write barrier", "stall")
    return (spell_field(name, control, Notation.TOKENS) for name, has in zip(names, present, strict=True) if has)
