"""Reads the FileCheck lines of an LLVM test into programs, one for each RUN line that runs llc for these chips."""

import re
from collections.abc import Iterable

from sass_lsp.base.parsing import MAX_LINE_LENGTH
from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.clauses.listing import Runs, read_line
from sass_lsp.isa.evergreen.clauses.shader import Instruction, Shader
from sass_lsp.isa.evergreen.encoding.codec import may_be_cut
from sass_lsp.isa.evergreen.syntax.run_lines import Invocation
from sass_lsp.isa.filecheck import check_on, without_patterns

_FUNCTION_START = re.compile(r"\s*; %bb\.0:")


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
        if not check.expects_a_line or plain != text:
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
