"""Compares what is read from a binary with what the vendor's tools print: its kernels, and each instruction's text."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from sass_lsp.formats import elf
from sass_lsp.formats.binary import Binary, Selection, mapped
from sass_lsp.formats.containers import Piece
from sass_lsp.workspace.listings import language_for, listing_of
from tools import llvm, vendor
from tools.audit.tally import Tally

Texts = dict[str, dict[int, str]]  # by function and address

_HEAD = re.compile(r"\s*\.section\s+\.text\.([^,\s]+)|[0-9a-f]{16} <(.+)>:")
_SASS = re.compile(r"\s*/\*([0-9a-f]{4,})\*/\s+([^.\s].*?)\s*;")
_AMDGCN = re.compile(r"\t(\S.*?)\s*// ([0-9A-F]{12}):")
_LABEL = re.compile(r"([\w.$]+):$")
_REMARK = re.compile(r'\(\*"(?!BRANCH_TARGETS).*?"\*\)')  # such as SpillRefill
_NAME = re.compile(r"\.L_x_\d+")
_BRANCH = re.compile(r"(s_c?branch\w*|s_call\w+ \S+) \S+$")


def meets_target(tally: Tally) -> bool:
    return tally.share("kernels found") == 1 and tally.share("texts equal") >= 0.999


def texts_in(lines: Iterable[str], is_function: Iterable[str] = ()) -> Texts:
    """With the number of each SASS label replaced by its address, and without amdgcn's targets and remarks."""
    found: Texts = {}
    own, places, waiting, functions = dict[int, str](), dict[tuple[int, str], str](), list[str](), set(is_function)
    for line in lines:
        if (head := _HEAD.match(line)) and (head[1] or not functions or head[2] in functions):
            own, waiting = found.setdefault(head[1] or head[2], {}), []
        elif match := _SASS.match(line):
            places |= {(id(own), name): match[1] for name in waiting}
            own[int(match[1], 16)], waiting = _REMARK.sub("", match[2]), []
        elif match := _AMDGCN.match(line):
            own[int(match[2], 16)] = _BRANCH.sub(r"\1", re.sub(r"\s*/\*.*?\*/", "", match[1]))
        elif label := _LABEL.match(line):
            waiting.append(label[1])
    return {name: _by_address(own, places) for name, own in found.items()}


def _by_address(own: dict[int, str], places: dict[tuple[int, str], str]) -> dict[int, str]:
    def plain(text: str) -> str:
        return "".join(_NAME.sub(lambda name: places.get((id(own), name[0]), "end"), text).split())

    return {address: plain(text) for address, text in own.items()}


def ours(binary: Binary, piece: Piece) -> Texts:
    functions = ((function, language_for(function)) for _, function in binary.functions(piece))
    return texts_in(line for function, language in functions if language for line in listing_of(function, language))


def theirs(path: Path, names: Iterable[str]) -> Texts:
    if elf.machine_of(mapped(path)) == elf.CUDA:
        return texts_in(vendor.run("nvdisasm", "-c", path).stdout.splitlines())
    return texts_in(llvm.run("llvm-objdump", "-d", path).stdout.splitlines(), names)


def _extracted(path: Path, chip: str, folder: Path) -> Iterator[Path]:
    """By the vendor's tool."""
    if elf.machine_of(mapped(path)) in (elf.CUDA, elf.AMDGPU):
        return iter([path])
    if chip.startswith("sm_"):
        vendor.run("cuobjdump", "-xelf", f"{chip}.", path.resolve(), cwd=folder)
        vendor.run("cuobjdump", "-xelf", f"{chip}a.", path.resolve(), cwd=folder)
    else:
        (folder / "host").symlink_to(path.resolve())
        llvm.run("llvm-objdump", "--offloading", folder / "host")
    own = (each for each in folder.iterdir() if chip in each.name and each.stat().st_size)
    return iter(sorted(own, key=lambda each: [int(number) for number in re.findall(r"\d+", each.name)]))


def compare(path: Path, chip: str, every: int) -> Tally:
    """Every object is matched by its bytes, and every so many are compared line by line."""
    tally, binary = Tally(), Binary(mapped(path), Selection(chip))
    pieces = {
        hash(bytes(own.data)): own
        for each in binary.pieces
        for own in each.objects()
        if not own.other and chip in (own.chip or chip)
    }
    with tempfile.TemporaryDirectory() as folder:
        for number, extracted in enumerate(_extracted(path, chip, Path(folder))):
            data = extracted.read_bytes()
            # An entry of a fat binary is padded.
            piece = pieces.get(hash(data)) or next(
                (each for each in pieces.values() if each.data[: len(data)] == data), None
            )
            tally.count("objects found", piece is not None, path.name, extracted.name)
            if piece and not number % every:
                own = ours(binary, piece)
                _count(tally, own, theirs(extracted, own))
    return tally


def _count(tally: Tally, own: Texts, printed: Texts) -> None:
    for name, texts in printed.items():
        tally.count("kernels found", name in own, "a kernel", name)
        for address, text in own.get(name, {}).items():
            tally.instructions += 1
            tally.count(
                "texts equal",
                texts.get(address) == text,
                re.sub(r"^@!?U?P\d", "", text)[:8],
                f"{texts.get(address)} | {text}",
            )
        missing = (texts[each] for each in texts.keys() - own.get(name, {}).keys())
        for text in (
            each for each in missing if not each.startswith(("s_nop", "s_code_end", "v_cndmask_b32_e32v0,s0,v0"))
        ):
            tally.count("texts equal", False, "left out", f"{name}: {text}")
