"""The lines of a file that is too large to hold as strings. A listing is mostly blanks, and packs to a tenth."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import BinaryIO, overload

from sass_lsp.base.text import decoded, split_lines, with_plain_spaces

_BLOCK_BYTES = 1 << 20


class PackedLines(Sequence[str]):
    """They cannot be edited. Reading them in order is quick."""

    def __init__(self, stream: BinaryIO) -> None:
        """Raises ValueError as `decoded` does."""
        self._packed: list[bytes] = []
        self._starts, self.characters, is_open = [0], 0, False
        while data := stream.read(_BLOCK_BYTES) + stream.readline():
            text = with_plain_spaces(decoded(data, self._starts[-1]))
            text = "\n".join(split_lines(text)) if "\r" in text else text
            is_open, breaks = not data.endswith(b"\n"), text.count("\n")
            self._add(text if is_open else text[:-1], breaks + is_open)
            self.characters += len(text) - breaks
        if not is_open:
            self._add("", 1)
        self._block = lru_cache(maxsize=4)(self._unpacked)

    def _add(self, text: str, count: int) -> None:
        self._packed.append(zlib.compress(text.encode(), 1))
        self._starts.append(self._starts[-1] + count)

    def _unpacked(self, number: int) -> list[str]:
        return zlib.decompress(self._packed[number]).decode().split("\n")

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[str]:
        return (line for number in range(len(self._packed)) for line in self._block(number))

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return self[wanted : wanted + 1][0]
        lines: list[str] = []
        for number in range(bisect_right(self._starts, wanted.start) - 1, bisect_right(self._starts, wanted.stop - 1)):
            first = self._starts[number]
            lines += self._block(number)[max(0, wanted.start - first) : wanted.stop - first]
        return lines
