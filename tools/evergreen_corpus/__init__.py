"""Correct R600-family assembly to test against: the sources in this folder, compiled by LLVM."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tools.vendor import CACHE

CHIPS = ("r600", "rv770", "redwood", "cypress", "cayman")

_FOLDER = Path(__file__).parent
_LIBCLC = Path("/usr/lib/clc")
_INSTALL = "install the Debian packages llvm-19, clang-19 and libclc-19"

# llc has no loads or stores for these chips, and libclc's full-precision maths reads tables.
_WITHOUT_MEMORY = ("r600", "rv770")
_NEEDS_MEMORY = ("maths.cl", "memory.cl", "typed_store.ll")
_WITH_FMA = ("cypress", "cayman")
# The other sources reach `llc -O0` as optimized IR: unoptimized, they have calls or arrays that llc cannot compile.
_CLANG_O0 = ("memory.cl",)


def listings(chip: str) -> list[Path]:
    """llc's listings for `chip`, with encodings: each source at -O0 and at -O2, compiled on first use.

    Beside each `x.s` is `x.packets`, the machine IR from before registers were replaced by PV and PS.
    """
    if chip not in CHIPS:
        raise ValueError(f"the corpus has no {chip}: choose from {', '.join(CHIPS)}")
    folder = CACHE / "evergreen" / _digest() / chip
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            built = Path(scratch, chip)
            built.mkdir()
            for source in _files(".cl", ".ll"):
                if not (chip in _WITHOUT_MEMORY and source.name in _NEEDS_MEMORY):
                    for level in ("O0", "O2"):
                        _compile(source, chip, level, built)
            try:
                built.rename(folder)
            except OSError:
                # Another process may have finished the same work first.
                if not folder.exists():
                    raise
    return sorted(folder.glob("*.s"))


def intermediate_code(chip: str) -> Iterator[tuple[str, str]]:
    """What llc is given for each source in OpenCL C, by its name."""
    return ((source.stem, _clang(source, chip, "O2")) for source in _files(".cl"))


def _files(*suffixes: str) -> list[Path]:
    return sorted(path for path in _FOLDER.iterdir() if path.suffix in suffixes)


@cache
def _digest() -> str:
    """Covers the compilers' versions, the sources, and this file, which holds the options."""
    versions = [_run(program, "--version").stdout.splitlines()[0] for program in ("llc-19", "clang-19")]
    contents = [(path.name, path.read_bytes()) for path in (*_files(".cl", ".h", ".ll"), Path(__file__))]
    return hashlib.sha256(repr((versions, contents)).encode()).hexdigest()[:16]


def _compile(source: Path, chip: str, level: str, folder: Path) -> None:
    ir = source.read_text() if source.suffix == ".ll" else _clang(source, chip, level)
    options = ["-mtriple=r600", f"-mcpu={chip}", f"-{level}", "--show-mc-encoding", "-print-before=packets"]
    if source.name == "else.ll":
        options.append("-r600-ir-structurize=false")
    output = _run("llc-19", *options, stdin=ir)
    (folder / f"{source.stem}.{level}.s").write_text(output.stdout)
    (folder / f"{source.stem}.{level}.packets").write_text(output.stderr)


def _clang(source: Path, chip: str, level: str) -> str:
    # libclc starts at evergreen, but its arithmetic is plain IR that suits the older chips too.
    library = _LIBCLC / f"{'cedar' if chip in _WITHOUT_MEMORY else chip}-r600--.bc"
    if not library.exists():
        raise FileNotFoundError(f"{library} is missing: {_INSTALL}")
    options = ["-target", "r600--", f"-mcpu={chip}", f"-{level}" if source.name in _CLANG_O0 else "-O2"]
    options += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)]
    options += ["-mllvm", "-inline-threshold=100000"]  # llc cannot compile a call.
    if chip in _WITHOUT_MEMORY:
        options.append("-DEXPORT_RESULTS")
    if chip in _WITH_FMA:
        options.append("-DHAS_FMA")
    return _run("clang-19", *options, "-S", "-emit-llvm", source.name, "-o", "-").stdout


def _run(program: str, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    if not shutil.which(program):
        raise FileNotFoundError(f"{program} is missing: {_INSTALL}")
    result = subprocess.run([program, *arguments], input=stdin, capture_output=True, text=True, cwd=_FOLDER)
    if result.returncode:
        # What went wrong follows the dumps of the functions that did compile.
        complaint = result.stderr.rpartition("# End machine code")[2]
        raise RuntimeError(f"{program} {' '.join(arguments)} failed:\n{complaint}")
    return result
