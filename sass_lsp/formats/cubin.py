"""A cubin is checked as the listing that nvdisasm prints, and its findings are placed by kernel and address."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.messages import LineReference, reworded

ELF = b"\x7fELF"
_MACHINE, _CUDA = slice(18, 20), (190).to_bytes(2, "little")
_ADDRESS = re.compile(r"\s*/\*([0-9a-f]+)\*/")
_KERNEL = re.compile(r"\s*\.section\s+\.text\.([^\s,]+)")


class Place(NamedTuple):
    kernel: str
    address: int


def _nvdisasm() -> str | None:
    from importlib import metadata  # slow to import

    try:
        files = metadata.files("nvidia-cuda-nvdisasm") or []
    except metadata.PackageNotFoundError:
        files = []
    return next((str(file.locate()) for file in files if file.stem == "nvdisasm"), None) or shutil.which("nvdisasm")


def listing_of(data: bytes) -> str:
    if data[_MACHINE] != _CUDA:
        raise ValueError("this is a binary, and no cubin; check what `cuobjdump -sass` or `llvm-objdump -d` prints")
    program = _nvdisasm()
    if program is None:
        raise ValueError("a cubin needs nvdisasm: put CUDA's on the PATH, or run `pip install nvidia-cuda-nvdisasm`")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cubin").write_bytes(data)
        result = subprocess.run(
            [program, "-hex", "k.cubin"], cwd=folder, capture_output=True, text=True, errors="replace"
        )
    if result.returncode:
        advice = "; before sm_75, check what CUDA 12's `nvdisasm -hex` prints" * ("deprecated" in result.stderr)
        raise ValueError(f"nvdisasm cannot read it: {' '.join(result.stderr.split())[:300]}{advice}")
    return result.stdout


def places_of(lines: Sequence[str]) -> list[Place]:
    """For each line of a listing."""
    places, place = [], Place("", 0)
    for line in lines:
        if address := _ADDRESS.match(line):
            place = Place(place.kernel, int(address[1], 16))
        elif kernel := _KERNEL.match(line):
            place = Place(kernel[1], 0)
        places.append(place)
    return places


def by_address(text: str, places: Sequence[Place]) -> str:
    """Nobody has the listing whose lines a message names."""

    def address(line: LineReference) -> str:
        return f"{'at' if line.preposition == 'on' else line.preposition} {places[line.line].address:#06x}".lstrip()

    return str(reworded(text, address))
