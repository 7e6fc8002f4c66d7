"""Finds the files that `.include` names."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sass_lsp.base.files import Unreadable
from sass_lsp.base.text import split_lines
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.frontend import Environment

_INCLUDE = re.compile(r'(?i:\.include)\s+"([^"\\]+)"')
_MOST_FILES = 200
_NOWHERE = Unreadable("is not found", "check the file by its name, or name the folder with -I", is_missing=True)

Probe = tuple[Path, str | Unreadable]


def search(name: str, folders: Sequence[Path], environment: Environment) -> Iterator[Probe]:
    """Each place that is tried, up to the one that has it. `folders` are the includers', the innermost last."""
    for folder in (*reversed(folders), *environment.include_folders):
        found = environment.files.read(folder / name)
        yield folder / name, found
        if isinstance(found, str):
            return


def result_of(probes: Sequence[Probe]) -> str | Unreadable:
    """The text, or else the most telling reason for its lack."""
    results = [found for _, found in probes]
    return min(results, key=lambda each: 0 if isinstance(each, str) else 1 + each.is_missing, default=_NOWHERE)


class Flattened:
    """A file's lines, followed by those of every file that it may include in any branch."""

    def __init__(self, lines: Sequence[str], path: Path | None, environment: Environment) -> None:
        self.lines, self.own = list(lines), len(lines)
        self.followed: set[int] = set()  # the `.include` lines whose file is here
        self._starts: dict[int, str] = {}
        pending, seen = [(range(len(lines)), [path.parent] if path else [])], set[Path]()
        while pending and len(seen) < _MOST_FILES:
            numbers, folders = pending.pop()
            for number, code in zip(numbers, comments.codes(self.lines[numbers.start : numbers.stop]), strict=True):
                name = _INCLUDE.search(code) if '"' in code else None
                probes = list(search(name[1], folders, environment)) if name else []
                if name and isinstance(text := result_of(probes), str):
                    self.followed.add(number)
                    if (found := probes[-1][0]) not in seen:
                        seen.add(found)
                        self._starts[start := len(self.lines)] = name[1]
                        self.lines += split_lines(text)
                        pending.append((range(start, len(self.lines)), [*folders, found.parent]))

    def place(self, number: int) -> str:
        """`line 3`, or `line 3 of macros.inc`"""
        start = max((each for each in self._starts if each <= number), default=0)
        return f"line {number - start + 1}" + (f" of {self._starts[start]}" if start else "")
