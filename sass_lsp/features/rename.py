"""Renaming a label."""

import re

from sass_lsp.core.findings import Edit, Point, Span
from sass_lsp.core.wording import shortened
from sass_lsp.features.navigation import chart_at, mention_at
from sass_lsp.workspace.document import Document

_NAME = re.compile(r"[A-Za-z_$][\w$]*|\.[A-Za-z_][\w.$]*", re.ASCII)
_PLAIN = re.compile(r"[A-Za-z_.$][\w.$]*")  # a demangled name or a numbered label is not
# As a bare branch target, such a name would be read as a register.
_REGISTER = re.compile(r"(?i:U?[RP](\d+|[ZT])|(G?S)?B\d+|INF|[QS]NAN)|[vsa]\d+|vcc|exec|m0|null|off")
# Besides branches, these refer to a label: directives such as `.size`, lists of targets, and other kernels' calls.
_REFERS = re.compile(r"\s*(?:/\*\w+\*/\s*)?\.\w+\s|.*(?:\(\*\"|\bCALL\b|@(?:lo|hi|rel32))")


class Refused(ValueError):
    pass


def label_at(document: Document, point: Point) -> Span | None:
    mention = mention_at(chart_at(document, point), point)
    return (
        mention.span if mention and mention.is_spelt and mention.is_label and _PLAIN.fullmatch(mention.name) else None
    )


def rename(document: Document, point: Point, name: str) -> list[Edit]:
    chart = chart_at(document, point)
    mention = mention_at(chart, point)
    if mention is None or label_at(document, point) is None:
        raise Refused("Only a label can be renamed.")
    if not _NAME.fullmatch(name) or _REGISTER.fullmatch(name):
        raise Refused(f"{shortened(name)!r} cannot be a label's name.")
    if name != mention.name and any(other.name == name for other in chart.mentions):
        raise Refused(f"There is a label {name} already.")
    spans = {other.span for other in chart.mentions if other.name == mention.name}
    word = re.compile(rf"(?<![\w.$]){re.escape(mention.name)}(?![\w.$])")
    having = [number for number, line in enumerate(document.lines) if mention.name in line]
    own = document.source.region_at(mention.span.line)
    is_unique = sum(document.lines[number].lstrip().startswith(f"{mention.name}:") for number in having) <= 1
    for number in having:
        line = re.split("//|;(?=.*\\w)", document.lines[number])[0]
        if (is_unique or 0 <= number - own.start < len(own.lines)) and _REFERS.match(line):
            spans.update(Span(number, *match.span()) for match in word.finditer(line))
    return [Edit(span, name) for span in sorted(spans)]
