"""The outline of a document: its kernels, their labels, and whatever else can be folded."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sass_lsp.base.locations import Span


class SectionKind(Enum):
    KERNEL = auto()
    DATA = auto()
    MACRO = auto()
    LABEL = auto()


class Section(NamedTuple):
    kind: SectionKind
    name: Span  # on its first line
    last_line: int
    labels: Sequence["Section"] = ()


def nested(heads: Iterable[tuple[SectionKind, Span, int | None]], lines: Sequence[str]) -> list[Section]:
    """A head that states no last line runs up to the next head, and a kernel or data takes the labels in it."""
    ordered = sorted(heads, key=lambda head: head[1])
    stated = [Section(kind, name, last) for kind, name, last in ordered if last is not None]
    open_ended = [(kind, name) for kind, name, last in ordered if last is None]
    outer = [(kind, name) for kind, name in open_ended if kind is not SectionKind.LABEL]
    ends = {section.name: section.last_line for section in _up_to_the_next(outer, lines)}
    sections: list[Section] = []
    labels: list[Section] | None = None
    for section in _up_to_the_next(open_ended, lines):
        if section.kind is not SectionKind.LABEL:
            labels = []
            sections.append(section._replace(last_line=ends[section.name], labels=labels))
        else:
            (sections if labels is None else labels).append(section)
    return sorted([*sections, *stated], key=lambda section: section.name)


def _up_to_the_next(heads: Sequence[tuple[SectionKind, Span]], lines: Sequence[str]) -> Iterator[Section]:
    for (kind, name), end in zip(heads, [*(name.line for _, name in heads[1:]), len(lines)], strict=False):
        # Blank lines and banners belong to what follows.
        filled = (n for n in range(end - 1, name.line, -1) if lines[n].strip()[:2] not in ("", "//"))
        yield Section(kind, name, next(filled, name.line))
