"""Between a listing and the source that it was compiled from. A source is read only within the project."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.text import split_lines
from sass_lsp.formats.line_comments import LineComments
from sass_lsp.isa.machine_code import SourceLine
from sass_lsp.workspace.document import Document

_MOST_FRAMES, _LONGEST_QUOTE = 4, 200


class Frame(NamedTuple):
    path: Path
    line: int  # from 0
    is_readable: bool


def path_of(document: Document, frame: SourceLine) -> Path:
    return (document.path.parent if document.path else Path()) / frame.path.replace("\0", "?")


def runs(document: Document) -> Iterator[tuple[range, list[Frame]]]:
    """The lines of the listing that each source line has given."""
    readable: dict[str, bool] = {}
    for lines, frames in LineComments(document.lines).runs():
        for frame in (each for each in frames if each.path not in readable):
            readable[frame.path] = isinstance(document.environment.files.read(path_of(document, frame)), str)
        yield lines, [Frame(path_of(document, each), each.line - 1, readable[each.path]) for each in frames]


def facts(document: Document, line: int) -> Iterator[tuple[str, str]]:
    """For a hover."""
    for number, frame in enumerate(LineComments(document.lines).frames_at(line)[:_MOST_FRAMES]):
        text = document.environment.files.read(path_of(document, frame))
        quoted = "".join(split_lines(text)[frame.line - 1 : frame.line]).strip() if isinstance(text, str) else ""
        yield "inlined" if number else "source", f"{Path(frame.path).name}:{frame.line}  {quoted[:_LONGEST_QUOTE]}"
