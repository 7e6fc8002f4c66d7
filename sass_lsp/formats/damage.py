"""Reading a binary that may be cut, damaged or built to be huge."""

import struct
from typing import Any, Literal

MOST_UNPACKED_BYTES = 1 << 30  # of one compressed piece

Method = Literal["lz4", "zlib", "zstd"]


class Damaged(ValueError):
    """The message follows the file's name."""


class CutOff(Damaged):
    """Nothing is known of what the missing part held."""


def piece(data: memoryview, offset: int, size: int, what: str) -> memoryview:
    if offset + size > len(data):
        raise CutOff(f"it is cut off or damaged: {what} ends {offset + size - len(data):,} bytes past the end")
    return data[offset : offset + size]


def fields(layout: str, data: memoryview, offset: int, what: str) -> tuple[Any, ...]:
    return struct.unpack(layout, piece(data, offset, struct.calcsize(layout), what))


def unpacked(method: Method, data: memoryview, size: int) -> memoryview:
    """`size` is what the container promises, and no more than that is unpacked."""
    import zlib

    import lz4.block
    import zstandard

    if size > MOST_UNPACKED_BYTES:
        raise Damaged(f"a part of it unpacks to {size >> 20:,} MB, past the limit of {MOST_UNPACKED_BYTES >> 20:,} MB")
    try:
        if method == "lz4":
            whole = lz4.block.decompress(data, uncompressed_size=size)
        elif method == "zstd":
            whole = zstandard.ZstdDecompressor().stream_reader(data).read(size + 1)
        else:
            whole = zlib.decompressobj().decompress(data, size + 1)
    except (lz4.block.LZ4BlockError, zstandard.ZstdError, zlib.error) as error:
        raise Damaged(f"a part of it does not unpack with {method} ({str(error)[:100]})") from None
    if len(whole) != size:
        raise Damaged(f"a part of it should unpack to {size:,} bytes, and does not")
    return memoryview(whole)
