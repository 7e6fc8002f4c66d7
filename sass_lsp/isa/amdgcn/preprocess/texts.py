"""Lines of code before and after expansion. Most pass through untouched, and nobody asks where they stand."""

from collections.abc import Sequence
from itertools import compress, count
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import OnDemand
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.amdgcn.syntax._scanner import scan
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings

Key = str | tuple[str, Bindings]  # all that an instruction's decoding depends on, in one chip's code


def key_of(code: str, bindings: Bindings) -> Key:
    return (code, bindings) if bindings else code


def text_and_bindings(key: Key) -> tuple[str, Bindings]:
    return (key, ()) if isinstance(key, str) else key


def code_of(key: Key) -> str:
    return key if isinstance(key, str) else key[0]


class Text(NamedTuple):
    """A line of code. Among the results it is an instruction, or with no code, a gap that may hold any."""

    code: str
    origin: Origin
    bindings: Bindings = ()


class Written:
    """The lines of a region that hold code."""

    def __init__(self, lines: Sequence[str], start: int) -> None:
        spend(len(lines) // 2)
        self._lines, self._start, indented = lines, start, lines
        if (scanned := scan(tuple(lines), start)) is None:
            spend(2 * len(lines))
            indented = comments.codes(lines)
            scanned = scan(tuple(indented), start) or _unscanned(indented, start)
        numbers, codes, others = scanned

        def text(index: int) -> Text:
            number, code = numbers[index], codes[index]
            return Text(code, Origin(number, indented[number - start].find(code), len(code)))

        self.numbers, self.codes, self.texts = numbers, codes, OnDemand(len(codes), text)
        self._is_other = bytearray(len(codes)) + b"\1"
        for index in others:
            self._is_other[index] = True

    def line(self, number: int) -> str:
        """With its comments."""
        return self._lines[number - self._start]

    def instructions_from(self, index: int) -> range:
        """Those in a row that can be nothing else, unless a macro has their name."""
        return range(index, self._is_other.index(True, index))


def _unscanned(lines: Sequence[str], start: int) -> tuple[list[int], list[str], list[int]]:
    """As `scan`, but any line may be other than an instruction."""
    bodies = list(map(str.strip, lines))
    codes = list(filter(None, bodies))
    return list(compress(count(start), bodies)), codes, list(range(len(codes)))


class Items:
    """What the expander leaves."""

    def __init__(self, written: Written) -> None:
        self.written = written
        self._entries: list[Text | int] = []  # an untouched line is its index in `written`
        self.keys: list[Key] = []

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, index: int) -> Text:
        entry = self._entries[index]
        return self.written.texts[entry] if isinstance(entry, int) else entry

    def line_of(self, index: int) -> int:
        entry = self._entries[index]
        return self.written.numbers[entry] if isinstance(entry, int) else entry.origin.line

    def written_line(self, index: int) -> str:
        """An item's line in the file, with any comment. Empty if it comes of an expansion."""
        entry = self._entries[index]
        if isinstance(entry, int):
            return self.written.line(self.written.numbers[entry])
        return self.written.line(entry.origin.line) if entry.origin.is_exact else ""

    def append(self, text: Text) -> None:
        self._entries.append(text)
        self.keys.append(key_of(text.code, text.bindings))

    def blank(self, index: int) -> None:
        """Makes it a gap."""
        self._entries[index], self.keys[index] = Text("", self[index].origin), ""

    def take_untouched(self, indices: range) -> None:
        self._entries += indices
        self.keys += self.written.codes[indices.start : indices.stop]
