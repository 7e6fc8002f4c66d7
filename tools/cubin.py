"""Reads the instruction words of a cubin, and writes the smallest cubin that nvdisasm will chart."""

import struct
from collections.abc import Iterable
from pathlib import Path

from sass_lsp.isa.sass.encoding.form import WORD_BYTES
from tools import vendor

_ALIGNMENT = 128
_HEADER_SIZE = 64
_EXECUTABLE = 4


def pack(words: Iterable[int]) -> bytes:
    return b"".join(word.to_bytes(WORD_BYTES, "little") for word in words)


def read_code(path: Path) -> bytes:
    """All executable sections, end to end."""
    data = path.read_bytes()
    start, count = struct.unpack_from("<Q12xH", data, 40)
    headers = struct.iter_unpack("<8xQ8xQQ24x", data[start : start + count * _HEADER_SIZE])
    return b"".join(data[offset : offset + size] for flags, offset, size in headers if flags & _EXECUTABLE)


def with_one_kernel(chip: str, words: Iterable[int]) -> bytes:
    """The constants are those that `readelf` shows in a cubin from nvcc 13, and for Volta from nvcc 12."""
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
    number = int(chip.removeprefix("sm_").rstrip("af"))
    if chip in vendor.VOLTA:
        abi, version, flags = b"\x33\x07", 129, number << 16 | 0x500 | number
    else:
        abi, version, flags = b"\x41\x08", 1, 0x6000004 | number << 8
    identity = b"\x7fELF\x02\x01\x01" + abi + bytes(7)
    sizes = (_HEADER_SIZE, 56, 0, _HEADER_SIZE, len(sections) + 1, 1)
    header = struct.pack("<HHIQQQIHHHHHH", 2, 190, version, 0, 0, _HEADER_SIZE + len(body), flags, *sizes)
    return identity + header + body + headers
