"""A file that holds GPU code, and the functions in it that the user has chosen."""

import mmap
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.wording import listed
from sass_lsp.formats import containers, elf, names
from sass_lsp.formats.code_object import CodeObject
from sass_lsp.formats.containers import Piece
from sass_lsp.formats.cubin import Cubin
from sass_lsp.formats.damage import Damaged
from sass_lsp.isa.machine_code import MachineCode

HEAD_SIZE = max(map(len, containers.MAGICS))

Object = Cubin | CodeObject


class Selection(NamedTuple):
    chip: str | None = None
    globs: Sequence[str] = ()  # for kernels

    def takes_chip(self, chip: str) -> bool:
        """sm_90 takes sm_90a too, and a chip that a container does not name may be any."""
        return not (self.chip and chip) or self.chip in (chip, chip.rstrip("af") if chip.startswith("sm_") else chip)

    def takes_kernel(self, name: str) -> bool:
        return not self.globs or any(names.matches(name, glob) for glob in self.globs)


def is_binary(head: bytes) -> bool:
    return head.startswith(containers.MAGICS)


def mapped(path: Path) -> memoryview:
    """Only the pages that are looked at are read."""
    with path.open("rb") as stream:
        return memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))


class Binary:
    def __init__(self, data: memoryview, selection: Selection) -> None:
        self._all, self._selection = list(containers.pieces_in(data)), selection
        self.pieces = [each for each in self._all if not each.other and selection.takes_chip(each.chip)]

    @property
    def has_machine_code(self) -> bool:
        return any(not each.other for each in self._all)

    def functions(self, piece: Piece) -> Iterator[tuple[Object, MachineCode]]:
        selection = self._selection
        # A name is shown with _ for each odd character.
        words = (re.escape(names.telltale(glob).strip(b"_")) for glob in selection.globs)
        telltales = [re.compile(re.sub(rb"_+", rb"[^A-Za-z0-9]+", word)) for word in words]
        for own in piece.objects():
            is_possible = not telltales or any(each.search(own.data) for each in telltales)
            if is_possible and not own.other and selection.takes_chip(own.chip):
                found = _opened(own)
                if selection.takes_chip(found.chip):
                    yield from ((found, each) for each in found.functions(selection.takes_kernel))

    def why_empty(self) -> str:
        """For when no function was found. It follows the file's name."""
        objects = [own for each in self._all for own in ([each] if each.chip else each.objects())]
        chips = dict.fromkeys(own.chip or _opened(own).chip for own in objects if not own.other)
        if others := not chips and list(dict.fromkeys(own.other for own in objects)):
            return f"it has only {listed(others)}, and no machine code; compile it for a chip, as with nvcc -arch=sm_90"
        if chips and not any(map(self._selection.takes_chip, chips)):
            return f"it has no code for {self._selection.chip}, only for {listed(list(chips))}"
        if chips and self._selection.globs:
            globs = listed(list(self._selection.globs), "or")
            return f"no kernel matches {globs}; `sass-lsp disassemble --list` names them"
        return "it has no GPU code"


def _opened(piece: Piece) -> Object:
    file = elf.Elf(piece.data)
    if not file.sections:
        raise Damaged(elf.NO_SECTIONS)
    return Cubin(file, piece.chip) if elf.machine_of(piece.data) == elf.CUDA else CodeObject(file)
