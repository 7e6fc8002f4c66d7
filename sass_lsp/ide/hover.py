"""Lays hover content out as text for a popup: 72 columns, with what matters most at the top."""

import string
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sass_lsp.base.bits import set_bits
from sass_lsp.base.locations import Point, Span
from sass_lsp.ide import kernels, source_lines, thread_facts
from sass_lsp.isa.frontend import Explanation, FieldValue, HoverContent
from sass_lsp.workspace.document import Document

WIDTH = 72
_LABEL_WIDTH = 8
_BITS_WIDTH = 12
_RULER_ROW = 64
_KEYS = string.ascii_letters


class Hover(NamedTuple):
    span: Span
    text: str


def hover(document: Document, point: Point) -> Hover | None:
    if point.line >= len(document.lines):
        return None
    if content := document.frontend.hover(point):
        facts = (
            *kernels.parameter_facts(document, point.line, content.parameters),
            *thread_facts.facts(document, point, content),
            *source_lines.facts(document, point.line),
        )
        content = replace(content, facts=[*content.facts, *facts])
    content = kernels.mangled_name_at(document, point) or content
    return Hover(content.span, render(content)) if content else None


def explained(explanation: Explanation) -> str:
    """All that there is to say about a text or word that stands alone."""
    contents = [*filter(None, [explanation.content]), *explanation.overview]
    parts = [*filter(None, [explanation.text]), *map(render, contents)]
    findings = () if explanation.overview else explanation.findings
    return "\n\n".join([*parts, *(f"{each.severity.label}[{each.code}]: {each.message}" for each in findings)])


def render(content: HoverContent) -> str:
    lines = _wrapped("", content.title, indent=2)
    indent = max([_LABEL_WIDTH, *(len(label) + 1 for label, _ in content.facts)])
    for label, text in content.facts:
        lines += _wrapped(label.ljust(indent), text, indent)
    if content.word_width:
        lines += ["", *_ruler(content.fields, content.word_width)]
    if content.fields:
        lines += ["", *_table(content.fields, keyed=bool(content.word_width))]
    return "\n".join(lines)


def _wrapped(head: str, text: str, indent: int) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=head, subsequent_indent=" " * indent, break_on_hyphens=False) or [
        head.rstrip()
    ]


def _table(fields: Sequence[FieldValue], keyed: bool) -> Iterator[str]:
    values = ["?" if field.value is None else hex(field.value) for field in fields]
    name_width = max(len("field"), *(len(field.name) for field in fields))
    value_width = max(len("value"), *map(len, values))
    heading = (" ", "bits", "field", "value", "")
    rows = [(key, str(f.bits), f.name, value, f.meaning) for key, f, value in zip(_KEYS, fields, values, strict=False)]
    for key, bits, name, value, meaning in (heading, *rows):
        key = f"{key} " * keyed
        first, *more = textwrap.wrap(bits.replace(",", ", "), _BITS_WIDTH - 1, break_on_hyphens=False)
        head = f"{key}{first:<{_BITS_WIDTH}}{name:<{name_width}}  {value:<{value_width}}  "
        if len(head + meaning) <= WIDTH:
            yield (head + meaning).rstrip()
        else:
            yield from _wrapped(
                head[: len(key) + _BITS_WIDTH], f"{name}  {value}  {meaning}", len(key) + _BITS_WIDTH + 2
            )
        yield from (" " * len(key) + part for part in more)


def _ruler(fields: Sequence[FieldValue], width: int) -> Iterator[str]:
    """The word in binary, highest bit first, and under each bit the key of its field."""
    word = 0
    keys = ["."] * width
    for key, field in zip(_KEYS, fields, strict=False):
        word |= field.bits.place(field.value or 0)
        for bit in set_bits(field.bits.mask):
            keys[bit] = key
    for low in reversed(range(0, width, _RULER_ROW)):
        bits = range(min(low + _RULER_ROW, width) - 1, low - 1, -1)
        yield f"{bits[0]:>3} {''.join(str(word >> bit & 1) for bit in bits)} {low}"
        yield f"    {''.join(keys[bit] for bit in bits)}"
