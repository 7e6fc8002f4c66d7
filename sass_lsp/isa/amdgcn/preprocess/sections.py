"""Which section of the object file each line goes into."""

import re
from collections.abc import Iterator

Section = tuple[str, int]  # its name, and the subsection

_NAMED = (".text", ".hsatext", ".data", ".rodata", ".bss")
SWITCHES = frozenset((*_NAMED, ".section", ".pushsection", ".popsection", ".previous", ".subsection"))


class Sections:
    def __init__(self) -> None:
        self._current = self._previous = (".text", 0)
        self._pushed: list[tuple[Section, Section]] = []
        self._executable = {".text", ".hsatext"}
        self.starts: dict[int, Section] = {0: self._current}  # by the index of the first item after a switch

    @property
    def holds_code(self) -> bool:
        return self._current[0] in self._executable

    def switch(self, directive: str, arguments: str, number: int | None, index: int) -> None:
        """`number` is the value of the arguments, if they are one."""
        if directive == ".pushsection":
            self._pushed.append((self._current, self._previous))
        if directive == ".popsection":
            self._current, self._previous = self._pushed.pop() if self._pushed else (self._current, self._previous)
        else:
            self._current, self._previous = self._named(directive, arguments, number or 0), self._current
        self.starts[index] = self._current

    def _named(self, directive: str, arguments: str, number: int) -> Section:
        if directive == ".previous":
            return self._previous
        if directive == ".subsection" or directive in _NAMED:
            return self._current[0] if directive == ".subsection" else directive, number
        name = arguments.partition(",")[0].strip(' "')
        if "text" in name or re.search(r'"\w*x|#execinstr', arguments):
            self._executable.add(name)
        return name, 0

    def runs(self, count: int) -> Iterator[tuple[Section, range]]:
        """Of so many items, those that stand together."""
        starts = sorted(self.starts)
        for start, end in zip(starts, [*starts[1:], count], strict=True):
            if start < end:
                yield self.starts[start], range(start, end)
