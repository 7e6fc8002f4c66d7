"""Packs cubins and code objects into containers that cuobjdump and LLVM can read, for the tests and the fuzzer."""

import hashlib
import struct
import zlib
from collections.abc import Mapping

import lz4.block
import zstandard

_FLAGS = {"": 0, "lz4": 0x2000, "zstd": 0x8000}


def fat_binary(cubins: Mapping[int, bytes], method: str = "", kind: int = 2) -> bytes:
    """By the chip's number. An entry of kind 1 is PTX."""
    body = b""
    for number, data in cubins.items():
        packed = {"lz4": lz4.block.compress(data, store_size=False), "zstd": zstandard.compress(data)}.get(method, data)
        padded, sizes = packed + bytes(-len(packed) % 8), (len(packed), len(data)) if method else (0, 0)
        header = (kind, 0x101, 64, len(padded), sizes[0], 0, 8, 1, number, 0, 0, 0x11 | _FLAGS[method], 0, sizes[1])
        body += struct.pack("<HHIQIIHHIIIQQQ", *header) + padded
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def bundle(objects: Mapping[str, bytes]) -> bytes:
    """By chip."""
    entries = {b"host-x86_64-unknown-linux-gnu-": b""}
    entries |= {f"hipv4-amdgcn-amd-amdhsa--{chip}".encode(): data for chip, data in objects.items()}
    header, body = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(entries)), b""
    start = len(header) + sum(24 + len(name) for name in entries)
    for name, data in entries.items():
        header += struct.pack("<QQQ", start + len(body), len(data), len(name)) + name
        body += data
    return header + body


def packed_bundle(data: bytes, version: int, method: str) -> bytes:
    packed, layout = (
        zstandard.compress(data) if method == "zstd" else zlib.compress(data),
        "<II" if version == 2 else "<QQ",
    )
    sizes = struct.pack(layout, 16 + struct.calcsize(layout) + len(packed), len(data))
    return b"CCOB" + struct.pack("<HH", version, method == "zstd") + sizes + hashlib.md5(data).digest()[:8] + packed


def archive(members: Mapping[str, bytes]) -> bytes:
    rows = (
        f"{name + '/':<16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data
        for name, data in members.items()
    )
    return b"!<arch>\n" + b"".join(row + b"\n" * (len(row) % 2) for row in rows)


def host_object(section: str, data: bytes) -> bytes:
    """For x86-64, with nothing but this section."""
    names = b"\0.shstrtab\0" + section.encode() + b"\0"
    body = data + bytes(-len(data) % 8) + names + bytes(-len(names) % 8)
    rows = ((1, 3, 0, 0, 64 + len(data) + -len(data) % 8, len(names)), (11, 1, 2, 0, 64, len(data)))
    table = bytes(64) + b"".join(struct.pack("<IIQQQQIIQQ", *row, 0, 0, 8, 0) for row in rows)
    header = struct.pack("<HHIQQQIHHHHHH", 1, 62, 1, 0, 0, 64 + len(body), 0, 64, 0, 0, 64, 3, 1)
    return b"\x7fELF\x02\x01\x01" + bytes(9) + header + body + table
