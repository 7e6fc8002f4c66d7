"""Correct amdgcn to test against: this folder's OpenCL C with libclc, and the Triton kernels of the SASS corpus."""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from sass_lsp.isa.amdgcn.chips import wave_sizes
from tools import llvm, vendor

_FOLDER = Path(__file__).parent
_LIBCLC = Path("/usr/lib/clc/amdgcn--amdhsa.bc")  # of Debian's libclc-19
_TRITON_CHIPS = ("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201")


@cache
def _folder() -> Path:
    sources = sorted(path for path in _FOLDER.iterdir() if path.is_file())
    digest = hashlib.sha256(repr([llvm.VERSION, *(path.read_bytes() for path in sources)]).encode())
    return vendor.CACHE / "amdgcn" / digest.hexdigest()[:16]


def _kept(path: Path, make: Callable[[], str]) -> Path:
    if not path.exists():
        vendor.keep(path, make().encode())
    return path


def compiled(source: Path, chip: str, *options: str) -> str:
    if not _LIBCLC.exists():
        raise FileNotFoundError(f"{_LIBCLC} is missing: install the Debian package libclc-19")
    flags = ["-target", llvm.TRIPLE, f"-mcpu={chip}", "-nogpulib", "-w", "-cl-std=CL1.2", "-S", "-o", "-"]
    flags.append("-mcode-object-version=5")  # as libclc has
    return llvm.run("clang", *flags, "-Xclang", "-mlink-builtin-bitcode", "-Xclang", _LIBCLC, *options, source).stdout


def dumped(source: str, chip: str) -> str:
    """As llvm-objdump prints it."""
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "k.o")
        llvm.run("llvm-mc", f"-triple={llvm.TRIPLE}", f"-mcpu={chip}", "-filetype=obj", "-o", target, stdin=source)
        return llvm.run("llvm-objdump", "-d", target).stdout.replace(f"{scratch}/", "")


def _triton(chip: str, name: str) -> str:
    from tools.sass_corpus import triton_build  # it needs the audit extra

    return triton_build.amdgcn(triton_build.variants(80)[name], chip, 64 if len(wave_sizes(chip)) == 1 else 32)


def _objdump(chip: str, source: Path) -> str:
    return dumped(compiled(source, chip, "-O2"), chip)


def listing(chip: str, name: str) -> Path:
    """It is compiled on first use."""
    return _kept(_folder() / chip / name, _makers(chip)[name])


def triton_listings(chip: str) -> list[Path]:
    return [listing(chip, name) for name in _makers(chip) if name.startswith("triton.")]


def recipes(chip: str) -> list[Callable[[], Path]]:
    return [partial(listing, chip, name) for name in _makers(chip)]


def _makers(chip: str) -> dict[str, Callable[[], str]]:
    makers: dict[str, Callable[[], str]] = {}
    for source in sorted(_FOLDER.glob("*.cl")):
        makers[f"{source.stem}.s"] = partial(compiled, source, chip, "-O2")
        if source.stem != "maths":
            makers[f"{source.stem}.O0.s"] = partial(compiled, source, chip, "-O0")
            makers[f"{source.stem}.objdump.s"] = partial(_objdump, chip, source)
            if len(wave_sizes(chip)) > 1:
                makers[f"{source.stem}.wave64.s"] = partial(compiled, source, chip, "-O2", "-mwavefrontsize64")
    for name in ("softmax", "layer_norm", "attention", *(f"matmul_{kind}" for kind in ("fp16", "bf16", "fp32", "i8"))):
        if chip in _TRITON_CHIPS:
            makers[f"triton.{name}.s"] = partial(_triton, chip, name)
    return makers
