"""Reads a function of llc's output into a program."""

import re
from collections.abc import Iterable

from sass_lsp.base.limits import spend, spend_once
from sass_lsp.base.parsing import cost_of
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Run, Shader
from sass_lsp.isa.evergreen.encoding.codec import decode

_UNITS_A_LINE = 6
_ENCODING = re.compile(r"; encoding: \[(0x[0-9a-f]{2}(?:,0x[0-9a-f]{2})*)\]")


def read_line(number: int, text: str, start: int, family: Family, whole: bool = True) -> Instruction:
    """The comment is cut off, so that equal instructions are parsed once."""
    body = text[start:].lstrip()
    column = len(text) - len(body)
    code, has_comment, _ = body.partition(";")
    code = body if '"' in code else code
    match = _ENCODING.match(body, len(code)) if has_comment else None
    dumped = int.from_bytes(bytes.fromhex(match[1].replace("0x", "").replace(",", "")), "little") if match else None
    code = code.rstrip()
    decoded = decode(code, family)
    spend(_UNITS_A_LINE)
    spend_once((code, family.value), cost_of(code, decoded.is_unreadable))
    return Instruction(number, column, code, decoded, whole, dumped, body[len(code) :])


class Runs:
    """Gathers lines into runs. Any line that cannot be read ends one, since it may hide a `*` or a header."""

    def __init__(self, family: Family, at_group: bool) -> None:
        self.shader = Shader(family, [], [])
        self._lines: list[Instruction] = []
        self._start_seen = False
        self._at_group = at_group

    def start_function(self) -> None:
        self.end()
        self._start_seen = self._at_group = True

    def add(self, line: Instruction, in_run: bool = True) -> None:
        self.shader.lines.append(line)
        if line.decoded.is_unreadable or not in_run:
            self.end()
        elif line.decoded.encoding:
            self._lines.append(line)

    def end(self, end_seen: bool = False) -> None:
        if self._lines:
            self.shader.runs.append(Run(self._lines, self._start_seen, end_seen, self._at_group))
        self._lines, self._start_seen, self._at_group = [], False, False


def read_listing(texts: Iterable[tuple[int, str]], family: Family) -> Shader:
    """Each text comes with its line's number."""
    runs = Runs(family, at_group=True)
    has_landmark = False
    for number, text in texts:
        line = read_line(number, text, 0, family)
        parts, fault = line.decoded.parsed
        if fault is None and not parts:
            continue
        kind = "" if fault else parts[0].kind
        if kind == "label" and not runs.shader.lines:
            runs.start_function()
        has_landmark |= kind in ("label", "clause_header")
        runs.add(line)
    # Lines with neither label nor clause header are a fragment, which may go on.
    runs.end(end_seen=has_landmark)
    return runs.shader
