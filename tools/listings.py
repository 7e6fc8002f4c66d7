"""Compiled kernels as listings: a fair sample of a corpus, and the kernels in a listing."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from sass_lsp.isa.frontend import Setup
from sass_lsp.isa.sass.check import function_of
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.encoding.form import SCHEDULE, WORD_BYTES
from sass_lsp.isa.sass.frontend import SassFrontend
from sass_lsp.isa.sass.function import SassFunction, Setting
from sass_lsp.isa.sass.lower import from_instructions
from sass_lsp.isa.sass.reader import Reader
from tools import cubin, libraries, sass_corpus, vendor

_BIG = 18_750

OWN_KERNELS = {"nvcc": sass_corpus.nvcc_cubins, "triton": sass_corpus.triton_cubins}
CORPORA = (*libraries.LIBRARIES, *OWN_KERNELS)


def cubins(corpus: str, chip: str) -> list[Path]:
    return OWN_KERNELS[corpus](chip) if corpus in OWN_KERNELS else libraries.cubins(corpus, chip)


def sample(paths: Sequence[Path], instructions: int, seed: str) -> list[Path]:
    """Cubins at random up to that many instructions. A big one is passed over, as its kernels are much alike."""
    chosen, left = [], instructions
    for path in sorted(paths, key=lambda path: hashlib.sha256(f"{seed} {path.name}".encode()).digest()):
        size = len(cubin.read_code(path)) // WORD_BYTES
        if 0 < size <= min(left, max(_BIG, instructions // 8)):
            chosen.append(path)
            left -= size
        if left < instructions // 100:
            break
    return chosen


def listing_of(path: Path, chip: str) -> str:
    output = vendor.nvdisasm(chip, ["--print-instruction-encoding"], path.read_bytes())
    if output.status:
        raise RuntimeError(f"{path}: {output.stderr}")
    return output.stdout


def kernels_of(listing: str) -> Iterator[SassFunction]:
    source = SassFrontend(listing.split("\n"), Setup())
    return (function_of(region) for region in source.regions() if ".text." in region.lines[0])


def in_full(texts: Sequence[str], setting: Setting) -> SassFunction:
    """Each line is decoded on its own, with no template."""
    return from_instructions(Reader(setting.chip.table).read(texts, 0, setting.dialect), setting)


def patched(image: bytes, function: SassFunction, changed: SassFunction) -> bytes:
    """The cubin with the control codes of `changed` in place of its kernel's."""
    before, after = (
        cubin.pack((line.dumped or 0) & ~SCHEDULE.mask | (line.control or Control()).bits for line in each.instructions)
        for each in (function, changed)
    )
    if before not in image:
        raise ValueError("the kernel is not in this cubin")
    return image.replace(before, after)
