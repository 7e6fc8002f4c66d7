"""Correct SASS to test against: the kernels in this folder, compiled by nvcc and by Triton. No GPU is needed."""

import hashlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache, partial
from importlib import metadata
from pathlib import Path

from tools import vendor

_FOLDER = Path(__file__).parent
_FIRST_WITH_VARIANTS = 90


def nvcc_cubins(chip: str) -> list[Path]:
    """A cubin of each `.cu` file, compiled on first use; none if the nvcc on PATH does not know `chip`."""
    number = _number(chip)
    if f"sm_{number}" not in _nvcc("--list-gpu-code").split():
        return []
    target = _target(number)
    cubins = []
    for source in sorted(_FOLDER.glob("*.cu")):
        digest = _digest(_nvcc("--version"), source, _FOLDER / "corpus.h")
        path = vendor.CACHE / "corpus" / "nvcc" / digest / f"{source.stem}.{target}.cubin"
        cubins.append(_kept(path, partial(_compile, source, target)))
    return cubins


def triton_cubins(chip: str) -> list[Path]:
    """A cubin of each Triton kernel that suits `chip`, compiled on first use; none if Triton does not know it."""
    number = _number(chip)
    from tools.sass_corpus import triton_build  # Triton is optional.

    target = _target(number)
    if not triton_build.supports(number, target):
        return []
    version = metadata.version("triton") + triton_build.ptxas_version(number)
    folder = vendor.CACHE / "corpus" / "triton" / _digest(version, *sorted(_FOLDER.glob("triton_*.py")))
    return [
        _kept(folder / f"{name}.{target}.cubin", partial(triton_build.cubin, variant, number))
        for name, variant in sorted(triton_build.variants(number).items())
    ]


def _number(chip: str) -> int:
    match = re.fullmatch(r"sm_(\d+)[af]?", chip)
    if not match:
        raise ValueError(f"{chip!r} is not the name of a chip, such as sm_80 or sm_90a")
    return int(match[1])


def _target(number: int) -> str:
    """The `a` variant where there is one, as it has the most instructions."""
    return f"sm_{number}a" if number >= _FIRST_WITH_VARIANTS else f"sm_{number}"


def _digest(version: str, *sources: Path) -> str:
    """Covers this file too, as it holds the options."""
    contents = [path.read_bytes() for path in (*sources, Path(__file__))]
    return hashlib.sha256(repr((version, contents)).encode()).hexdigest()[:16]


def _kept(path: Path, build: Callable[[], bytes]) -> Path:
    if not path.exists():
        vendor.keep(path, build())
    return path


def _compile(source: Path, target: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        cubin = Path(scratch, "out.cubin")
        _nvcc("-cubin", "-std=c++17", f"-arch={target}", source.name, "-o", str(cubin))
        return cubin.read_bytes()


@cache
def _nvcc(*arguments: str) -> str:
    if not shutil.which("nvcc"):
        raise FileNotFoundError("nvcc is not on PATH: install the CUDA toolkit and add its bin folder")
    result = subprocess.run(["nvcc", *arguments], capture_output=True, text=True, cwd=_FOLDER)
    if result.returncode:
        raise RuntimeError(f"nvcc {' '.join(arguments)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout
