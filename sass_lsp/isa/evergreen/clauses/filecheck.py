"""Reads the FileCheck lines of an LLVM test into programs, one for each RUN line that runs llc for these chips."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.parsing import MAX_LINE_LENGTH
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.clauses.listing import Runs, read_line
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding.codec import may_be_cut
from sass_lsp.isa.evergreen.syntax.run_lines import Invocation

_CHECK = re.compile(r";\s*([A-Za-z][\w-]*?)(?:-(NEXT|SAME|EMPTY|LABEL|DAG|NOT|COUNT-\d+))?:")
_PATTERN_START = re.compile(r"\{\{|\[\[")
_FUNCTION_START = re.compile(r"\s*; %bb\.0:")


class Check(NamedTuple):
    directive: str  # NEXT, DAG and so on; "" for a plain check
    start: int  # the column of its pattern


def check_on(text: str, prefixes: frozenset[str]) -> Check | None:
    spend(1 + len(text) // 100)
    match = _CHECK.search(text) if ":" in text else None
    return Check(match[2] or "", match.end()) if match and match[1] in prefixes else None


def without_patterns(text: str) -> str:
    """Blanks out {{regex}} and [[variable]], in which brackets nest."""
    position = 0
    while match := _PATTERN_START.search(text, position):
        opening, closing = ("{", "}") if match[0] == "{{" else ("[", "]")
        depth, position = 0, len(text)
        for index in range(match.start(), len(text)):
            if text[index - 1] != "\\":
                depth += (text[index] == opening) - (text[index] == closing)
            if depth == 0:
                position = index + 1
                break
        text = text[: match.start()] + " " * (position - match.start()) + text[position:]
    return text


def read_checks(texts: Iterable[str], start: int, invocation: Invocation, family: Family) -> Shader:
    runs = Runs(family, at_group=False)
    found = [
        (number, text, check)
        for number, text in enumerate(texts, start)
        if (check := check_on(text, invocation.prefixes))
    ]
    for index, (number, text, check) in enumerate(found):
        if check.directive not in ("NEXT", "NOT"):
            runs.end()
        plain = without_patterns(text[:MAX_LINE_LENGTH])
        continued = index + 1 < len(found) and found[index + 1][2].directive == "SAME"
        # The script that generates tests writes no -DAG or -COUNT line, so those were added by hand.
        whole = invocation.whole_lines and check.directive in ("", "NEXT") and not continued and plain == text
        line = read_line(number, plain, check.start, family, whole)
        if check.directive in ("NOT", "SAME", "LABEL", "EMPTY") or plain != text:
            runs.shader.unjudged.append(line)
            runs.end()
        elif invocation.whole_lines and _FUNCTION_START.match(text, check.start):
            runs.start_function()
        elif not line.text:
            continue
        else:
            parts = line.decoded.parsed.parts
            line.may_be_other = not whole and bool(parts) and may_be_cut(parts[0].text, family)
            runs.add(line, in_run=check.directive in ("", "NEXT") and (line.whole or _is_complete(line)))
    runs.end()
    return runs.shader


def _is_complete(line: Instruction) -> bool:
    """Whether a pattern spells all that a group depends on, which is all but its predicate and swizzle."""
    encoding = line.decoded.encoding
    return encoding is not None and not any(fault.certain for fault in encoding.faults)
