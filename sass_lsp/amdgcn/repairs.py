"""The quick fixes: a wait or a NOP that is made stronger, or else put in."""

import re

from sass_lsp.amdgcn import comments, counters
from sass_lsp.amdgcn.meaning import meaning_of
from sass_lsp.amdgcn.program import Program
from sass_lsp.amdgcn.wait_states import LONGEST_NOP, states_of
from sass_lsp.core.findings import Edit, Fix, Span

_LONGEST_CLAUSE = 64
_COMMENT = re.compile(r"/\*.*?\*/")


def _is_editable(program: Program, index: int) -> bool:
    """A line of a repeat runs several times, and each may need another count."""
    origin = program.lines[index].origin
    return origin.is_exact and program.runs_of_line[origin.line] == 1


def _is_in_a_clause(program: Program, index: int) -> bool:
    for start in range(max(0, index - _LONGEST_CLAUSE), index):
        meaning = program.meanings[start]
        if meaning.mnemonic == "s_clause" and meaning.encoding:
            last = start + 1 + meaning.encoding.word % _LONGEST_CLAUSE
            if index <= last:
                return True
    return False


def inserted(program: Program, index: int, texts: list[str]) -> Fix | None:
    """None where a new line would change a counted distance, fall into a clause, or call a macro."""
    line = program.lines[index]
    if any(text.split()[0] in program.expansion.macros for text in texts):
        return None
    if not _is_editable(program, index) or _is_in_a_clause(program, index):
        return None
    if any(index in stretch for stretch in program.rigid_stretches):
        return None
    start = line.span().start
    indent = re.sub(r"\S", " ", program.source_line(line)[:start])
    edit = Edit(Span(line.origin.line, start, start), "".join(f"{text}\n{indent}" for text in texts))
    # In a dump, all later addresses would be stale, and with them the distances between its functions.
    return Fix(f"Insert {' and '.join(texts)}", (edit,), comments.listed_address(program.source_line(line)) is None)


def _previous(program: Program, index: int) -> int | None:
    """The instruction that always runs just before, if it can be edited."""
    is_plain = index and index not in program.leaders and _is_editable(program, index - 1)
    return index - 1 if is_plain and not program.lines[index - 1].bindings else None


def _replaced(program: Program, index: int, text: str) -> Fix:
    line = program.lines[index]
    number, written = line.origin.line, program.source_line(line)
    span = Span(number, line.span().start, line.origin.span().end)
    edits = [Edit(span, " ".join([text, *_COMMENT.findall(written, span.start, span.end)]))]
    encoding = meaning_of(text, (), program.table, program.wave).encoding
    assert encoding
    if listed := comments.relisted(written[span.end :], encoding.word):
        edits.append(Edit(Span(number, span.end + listed.start, span.end + listed.end), listed.text))
    return Fix(f"Change line {number + 1} to {text}", tuple(edits))


def add_wait(program: Program, index: int, counts: dict[str, int]) -> Fix | None:
    texts, before = counters.spell_wait(program.table, counts), _previous(program, index)
    if before is not None and len(texts) == 1:
        meaning = program.meanings[before]
        if meaning.mnemonic == texts[0].split()[0] and meaning.encoding and not meaning.encoding.unknown:
            return _replaced(program, before, counters.spell_wait(program.table, dict(meaning.waits) | counts)[0])
    return inserted(program, index, texts)


def nops(states: int) -> list[str]:
    return [f"s_nop {min(left, LONGEST_NOP) - 1}" for left in range(states, 0, -LONGEST_NOP)]


def add_states(program: Program, index: int, states: int) -> Fix | None:
    before = _previous(program, index)
    meaning = None if before is None else program.meanings[before]
    if before is not None and meaning and meaning.mnemonic == "s_nop" and meaning.encoding:
        texts = nops(states_of(meaning) + states)
        if len(texts) == 1:
            return _replaced(program, before, texts[0])
    return inserted(program, index, nops(states))
