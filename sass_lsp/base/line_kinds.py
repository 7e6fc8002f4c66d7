"""One byte for each line of a document, so that an edit is a splice and finding a landmark is a byte search."""

import re
from collections.abc import Callable, Iterable, Sequence

_LINES_AT_ONCE = 10_000

Scanner = Callable[[list[str]], Iterable[int]]  # quickly gives the numbers of all that may not be of kind 0


class LineKinds:
    """Shares the document's list of lines."""

    def __init__(self, lines: Sequence[str], classify: Callable[[str], int], scanner: Scanner | None = None) -> None:
        self._lines, self._classify, self._scanner = lines, classify, scanner
        self._kinds = self._kinds_of(lines)

    def _kinds_of(self, lines: Sequence[str]) -> bytearray:
        if self._scanner is None:
            return bytearray(map(self._classify, lines))
        kinds = bytearray(len(lines))
        for first in range(0, len(lines), _LINES_AT_ONCE):
            batch = list(lines[first : first + _LINES_AT_ONCE])
            for number in self._scanner(batch):
                kinds[first + number] = self._classify(batch[number])
        return kinds

    def lines_replaced(self, first: int, removed: int, added: int) -> None:
        self._kinds[first : first + removed] = self._kinds_of(self._lines[first : first + added])

    def with_kinds(self, changed: dict[int, int]) -> "LineKinds":
        """A copy in which these lines are of other kinds."""
        copy = LineKinds([], self._classify)
        copy._kinds = bytearray(self._kinds)
        for number, kind in changed.items():
            copy._kinds[number] = kind
        return copy

    def numbers_of(self, kind: int, within: range | None = None) -> list[int]:
        bounds = (within.start, within.stop) if within else ()
        return [match.start() for match in re.compile(re.escape(bytes([kind]))).finditer(self._kinds, *bounds)]

    def landmarks(self) -> list[int]:
        """The lines of any kind but 0."""
        return [match.start() for match in re.finditer(b"[^\0]", self._kinds)]

    def first_of(self, kind: int) -> int | None:
        number = self._kinds.find(kind)
        return None if number < 0 else number

    def last_of(self, kind: int, line: int, top: int = 0) -> int | None:
        """The nearest line of the kind, from `line` upwards."""
        number = self._kinds.rfind(kind, top, line + 1)
        return None if number < 0 else number

    def split(self, boundaries: bytes) -> list[range]:
        """All lines, cut before each line of one of these kinds."""
        starts = sorted({0, *(number for kind in boundaries for number in self.numbers_of(kind))})
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(self._kinds)], strict=True)]

    def around(self, line: int, boundaries: bytes) -> range:
        """The part of `split` that holds `line`."""
        following = (self._kinds.find(kind, line + 1) for kind in boundaries)
        end = min((number for number in following if number >= 0), default=len(self._kinds))
        return range(max(self.last_of(kind, line) or 0 for kind in boundaries), end)
