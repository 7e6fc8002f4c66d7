"""Reads the instruction words of a cubin, and writes the smallest cubin that nvdisasm will chart."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from elftools.elf.elffile import ELFFile

from sass_lsp.sass.form import WORD_BYTES

_ALIGNMENT = 128
_HEADER_SIZE = 64


def pack(words: Iterable[int]) -> bytes:
    return b"".join(word.to_bytes(WORD_BYTES, "little") for word in words)


def read_words(path: Path) -> Iterator[int]:
    with path.open("rb") as stream:
        for section in ELFFile(stream).iter_sections():
            if section.name.startswith(".text."):
                yield from (high << 64 | low for low, high in struct.iter_unpack("<QQ", section.data()))


def with_one_kernel(chip: str, words: Iterable[int]) -> bytes:
    """The constants are those that `readelf` shows in a cubin from nvcc 13."""
    code = pack(words)
    names = b"\0.shstrtab\0.symtab\0.text.k\0k\0"
    kernel_symbol = struct.pack("<IBBHQQ", names.index(b"\0k\0") + 1, 0x12, 0x10, 3, 0, len(code))
    sections = [  # name, type, flags, contents, link, info, entry size
        (b".shstrtab", 3, 0, names, 0, 0, 0),
        (b".symtab", 2, 0, bytes(24) + kernel_symbol, 1, 1, 24),
        (b".text.k", 1, 6, code, 2, 1, 0),
    ]
    body, headers = bytes(_ALIGNMENT - _HEADER_SIZE), bytes(_HEADER_SIZE)
    for name, kind, flags, contents, link, info, entry_size in sections:
        place = (_HEADER_SIZE + len(body), len(contents))
        links = (link, info, _ALIGNMENT, entry_size)
        headers += struct.pack("<IIQQQQIIQQ", names.index(name), kind, flags, 0, *place, *links)
        body += contents + bytes(-len(contents) % _ALIGNMENT)
    flags = 0x6000004 | int(chip.removeprefix("sm_").rstrip("af")) << 8
    identity = b"\x7fELF\x02\x01\x01\x41\x08" + bytes(7)
    sizes = (_HEADER_SIZE, 56, 0, _HEADER_SIZE, len(sections) + 1, 1)
    header = struct.pack("<HHIQQQIHHHHHH", 2, 190, 1, 0, 0, _HEADER_SIZE + len(body), flags, *sizes)
    return identity + header + body + headers
