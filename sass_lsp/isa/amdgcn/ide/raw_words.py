"""Rewrites instructions that are written as `.long` words as text."""

import re
from collections.abc import Iterator

from sass_lsp.base.findings import Edit, Fix
from sass_lsp.base.wording import counted
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.preprocess import data
from sass_lsp.isa.amdgcn.preprocess.texts import Text
from sass_lsp.isa.amdgcn.syntax.expressions import integer

_DATA = re.compile(
    r"\s*(\.(?:long|int|4byte|byte|short|quad))\s+((?:0x[0-9a-fA-F]+|\d+)(?:\s*,\s*(?:0x[0-9a-fA-F]+|\d+))*)\s*"
)
_MOST_LINES = 4  # of one instruction


def is_data(line: str) -> bool:
    return _DATA.match(line) is not None


def as_text(function: AmdgcnFunction, lines: range) -> Iterator[Fix]:
    """For the chosen lines, and for all. Only where the text assembles to the same bytes, so no distance changes."""
    groups = list(_groups(function))
    chosen = [edits for edits in groups if any(edit.span.line in lines for edit in edits)]
    for title, own in (("these words", chosen), ("all words in this file", groups if groups != chosen else [])):
        if chosen and own:
            edits = tuple(edit for edits in own for edit in edits)
            yield Fix(f"Rewrite {title} as text ({counted(len(edits), 'line')})", edits, certain=False)


def _groups(function: AmdgcnFunction) -> Iterator[list[Edit]]:
    """Each is for lines that hold whole instructions and nothing else."""
    written, by_line = function.expansion.items.written, dict[int, list[int]]()
    for index in function.expansion.decoded_words:
        by_line.setdefault(function.lines[index], []).append(index)
    for place, number in enumerate(written.numbers):
        indices = by_line.get(number, [])
        if not indices or any(function.instructions[index].origin.call for index in indices):
            continue
        wanted, texts, own = b"".join(_assembled(function, index) for index in indices), list[Text](), b""
        for text in written.texts[place : place + _MOST_LINES]:
            if len(own) < len(wanted) and not (texts and text.origin.line in by_line):
                texts.append(text)
                own += _bytes_in(text) or b"\0" * (len(wanted) + 1)
        if wanted and own == wanted:
            indent = re.sub(r"\S", " ", written.line(number)[: texts[0].origin.column])
            code = f"\n{indent}".join(function.instructions[index].code for index in indices)
            yield [Edit(text.origin.span(), code if text is texts[0] else "") for text in texts]


def _assembled(function: AmdgcnFunction, index: int) -> bytes:
    line = function.instructions[index]
    encoding = line.decoded.encoding
    if encoding is None or not line.decoded.form or line.decoded.op.mnemonic in function.expansion.macros:
        return b"?"
    return encoding.word.to_bytes(encoding.size, "little")


def _bytes_in(text: Text) -> bytes | None:
    match = _DATA.fullmatch(text.code)
    values = [integer(each.strip()) or 0 for each in match[2].split(",")] if match else []
    return data.bytes_of(match[1], values) if match else None
