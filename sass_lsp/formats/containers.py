"""What holds GPU code: host objects and libraries, archives, NVIDIA's fat binaries and clang's offload bundles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sass_lsp.formats import elf
from sass_lsp.formats.damage import CutOff, Damaged, Method, fields, piece, unpacked

_FATBIN, _BUNDLE, _PACKED_BUNDLE = b"\x50\xed\x55\xba", b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB"
_ARCHIVE, _THIN_ARCHIVE = b"!<arch>\n", b"!<thin>\n"
MAGICS = (elf.MAGIC, _FATBIN, _BUNDLE, _PACKED_BUNDLE, _ARCHIVE, _THIN_ARCHIVE)

_LINKED, _TO_BE_LINKED = ".nv_fatbin", "__nv_relfatbin"
_HOST_SECTIONS = (_LINKED, _TO_BE_LINKED, ".hip_fatbin", _BUNDLE.decode() + "hip")
_PTX, _CUBIN = 1, 2  # kinds of entry in a fat binary
_LZ4, _ZSTD, _ARCHITECTURE, _FAMILY = 0x2000, 0x8000, 0x100000, 0x200000  # its flags
_PACKED_HEADERS = {2: "<II8x", 3: "<QQ8x"}  # by version: the whole size, and the unpacked one
_NOT_PADDING = re.compile(rb"[^\0]")
_DEEPEST = 4
_LONGEST_NAME = 4096  # bytes


class Piece(NamedTuple):
    """A cubin or code object, or a packed bundle of them. Nothing is unpacked until it is wanted."""

    data: memoryview
    chip: str = ""  # if its container says
    method: Method | None = None
    size: int = 0  # unpacked
    other: str = ""  # what it is, if it is no machine code
    member: str = ""  # of the archive that holds it

    def objects(self, depth: int = 0) -> Iterator["Piece"]:
        if self.method is None:
            yield self
        elif depth > _DEEPEST:
            raise Damaged("its packed parts are nested too deep")
        else:
            for each in pieces_in(unpacked(self.method, self.data, self.size)):
                yield from each._replace(chip=each.chip or self.chip, member=self.member).objects(depth + 1)


def pieces_in(data: memoryview, depth: int = 0) -> Iterator[Piece]:
    head = bytes(data[: len(_BUNDLE)])
    if depth > _DEEPEST:
        raise Damaged("its containers are nested too deep")
    if head.startswith(elf.MAGIC):
        yield from [Piece(data)] if elf.machine_of(data) in (elf.CUDA, elf.AMDGPU) else _in_host_object(data, depth)
    elif head.startswith(_ARCHIVE):
        yield from _in_archive(data, depth)
    elif head.startswith(_THIN_ARCHIVE):
        raise Damaged("it is a thin archive, which only names its objects; name those instead")
    elif head.startswith(MAGICS):
        yield from _in_a_row(data)


def may_hide_gpu_code(damage: Damaged, data: memoryview) -> bool:
    return isinstance(damage, CutOff) or _has_signs_of_gpu_code(data)


def _has_signs_of_gpu_code(data: memoryview) -> bool:
    if data[:4] == elf.MAGIC and elf.machine_of(data) in (elf.CUDA, elf.AMDGPU):
        return True
    return re.search(b"|".join(map(re.escape, (_FATBIN, _BUNDLE, _PACKED_BUNDLE, b"_fatbin"))), data) is not None


def _in_host_object(data: memoryview, depth: int) -> Iterator[Piece]:
    host = elf.Elf(data)
    if not host.sections and _has_signs_of_gpu_code(data):
        raise Damaged(elf.NO_SECTIONS)
    for section in host.sections:
        # As cuobjdump does. Beside linked code, the linker's input is kept only for a later link, and never runs.
        if section.name.startswith(_HOST_SECTIONS) and not (section.name == _TO_BE_LINKED and _LINKED in host.named):
            yield from pieces_in(host.contents(section), depth + 1)


def _in_archive(data: memoryview, depth: int) -> Iterator[Piece]:
    offset, long_names = len(_ARCHIVE), b""
    while offset < len(data):
        name, size, end = fields("16s32x10s2s", data, offset, "the header of a member")
        if end != b"`\n" or not size.strip().isdigit():
            raise Damaged("the header of one of its members is damaged")
        member = piece(data, offset + 60, int(size), "a member")
        contents = member
        if name.rstrip() == b"//":
            long_names = bytes(member)
        elif place := re.fullmatch(rb"/(\d+) *", name):  # GNU's long names are in a member of their own
            name = long_names[int(place[1]) : int(place[1]) + _LONGEST_NAME].partition(b"\n")[0]
        elif length := re.fullmatch(rb"#1/(\d+) *", name):  # and BSD's before the contents
            name, contents = bytes(member[: min(int(length[1]), _LONGEST_NAME)]), member[int(length[1]) :]
        shown = name.rstrip(b"\0 /").decode(errors="replace")
        yield from (each._replace(member=shown) for each in pieces_in(contents, depth + 1))
        offset += 60 + len(member) + len(member) % 2


def _in_a_row(data: memoryview) -> Iterator[Piece]:
    """A linker puts those of all its objects end to end, with zeros between."""
    offset = 0
    while start := _NOT_PADDING.search(data, offset):
        rest = data[start.start() :]
        readers = {_FATBIN: _fat_binary, _BUNDLE: _bundle, _PACKED_BUNDLE: _packed_bundle}
        reader = next((each for magic, each in readers.items() if rest[: len(magic)] == magic), None)
        if reader is None:
            raise Damaged(f"it is damaged: its GPU code is followed by {len(rest):,} bytes of no known kind")
        size, pieces = reader(rest)
        yield from pieces
        offset = start.start() + max(size, 1)


def _fat_binary(data: memoryview) -> tuple[int, list[Piece]]:
    header_size, size = fields("<6xHQ", data, 0, "the header of a fat binary")
    entries, offset, pieces = piece(data, header_size, size, "a fat binary"), 0, []
    while offset < len(entries):
        kind, start, padded, packed, number, flags, whole = fields("<H2xIQI8xI8xQ8xQ", entries, offset, "an entry")
        if start < 64:
            raise Damaged("an entry of its fat binary is damaged")
        contents = piece(entries, offset + start, padded, "an entry of a fat binary")
        chip = f"sm_{number}{'a' if flags & _ARCHITECTURE else 'f' if flags & _FAMILY else ''}"
        method: Method | None = "zstd" if flags & _ZSTD else "lz4" if flags & _LZ4 else None
        if kind == _CUBIN:
            pieces.append(Piece(contents[:packed] if method else contents, chip, method, whole))
        else:
            pieces.append(Piece(contents, chip, other="PTX" if kind == _PTX else "a compiler's intermediate code"))
        offset += start + padded
    return header_size + size, pieces


def _bundle(data: memoryview) -> tuple[int, list[Piece]]:
    (count,) = fields("<Q", data, len(_BUNDLE), "the header of an offload bundle")
    offset, end, pieces = len(_BUNDLE) + 8, 0, []
    for _ in range(count):
        start, size, length = fields("<QQQ", data, offset, "an entry of an offload bundle")
        target = bytes(piece(data, offset + 24, length, "the name of an entry")).decode(errors="replace")
        contents = piece(data, start, size, "an entry of an offload bundle")
        if size and not target.startswith("host"):
            chip = re.search(r"(?:gfx|sm_)[\w-]+", target)
            other = "" if contents[:4] == elf.MAGIC else "a compiler's intermediate code"
            pieces.append(Piece(contents, chip[0] if chip else "", other=other))
        offset, end = offset + 24 + length, max(end, start + size)
    return max(offset, end), pieces


def _packed_bundle(data: memoryview) -> tuple[int, list[Piece]]:
    version, method = fields("<4xHH", data, 0, "the header of a packed bundle")
    if version not in _PACKED_HEADERS or method > 1:
        raise Damaged(f"it has a packed offload bundle of version {version} and method {method}, which is not known")
    size, whole = fields(_PACKED_HEADERS[version], data, 8, "the header of a packed bundle")
    contents = piece(data, 0, size, "a packed bundle")[8 + 8 * version :]
    return size, [Piece(contents, "", "zstd" if method else "zlib", whole)]
