"""A fix that sets one field of some lines, in their text and in their encoding comments."""

from collections.abc import Iterator, Mapping, Sequence

from sass_lsp.base.findings import Edit, Fix
from sass_lsp.base.locations import Span
from sass_lsp.isa.evergreen.clauses.shader import Instruction


def set_field(
    title: str,
    field: str,
    changes: Mapping[Instruction, tuple[int, Edit]],
    grounds: Sequence[Instruction],
    may_go_on: bool = False,
) -> Fix:
    """`changes` has each line's new value, and the edit that spells it. The fix was worked out from `grounds`.

    It is certain if those lines have only one reading: none is a pattern, and none has a word that tells another story.
    """
    values = {line: value for line, (value, _) in changes.items()}
    edits = [edit for line, (value, spelt) in changes.items() for edit in (spelt, *_word_edits(line, field, value))]
    is_certain = not may_go_on and all(line.whole and _word_agrees(line, field, values.get(line)) for line in grounds)
    return Fix(title, tuple(edits), is_certain)


def _word_agrees(line: Instruction, field: str, value: int | None) -> bool:
    """With the text as it is, or as it will be."""
    word = line.word
    if line.dumped is None:
        return value is None or "encoding:" not in line.comment  # a word that is not understood would go stale
    if word is None or _listed(line, line.dumped) not in line.comment:
        return False
    return line.dumped == word or (value is not None and line.dumped == line.encoding.layout[field].write(word, value))


def _word_edits(line: Instruction, field: str, value: int) -> Iterator[Edit]:
    if line.dumped is None:
        return
    old, new = (_listed(line, word) for word in (line.dumped, line.encoding.layout[field].write(line.dumped, value)))
    if old != new and old in line.comment:
        start = line.column + len(line.text) + line.comment.index(old)
        yield Edit(Span(line.number, start, start + len(old)), new)


def _listed(line: Instruction, word: int) -> str:
    return f"[{','.join(f'{word >> 8 * place & 0xFF:#04x}' for place in range(4 * line.encoding.dwords))}]"
