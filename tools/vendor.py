"""NVIDIA's tools: where they are, and how they are run."""

import gzip
import hashlib
import pickle
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

CACHE = user_cache_path("sass-lsp-tools")

# CUDA 13 dropped these, so their tools and libraries come from CUDA 12.
VOLTA = ("sm_70", "sm_72")
_VOLTA_NVDISASM = "12.9.88"

# A random word can send nvdisasm's flow analysis after an address of many gigabytes.
_MEMORY_LIMIT = 6 << 30


class Output(NamedTuple):
    status: int
    stdout: str
    stderr: str


@cache
def program(name: str, chip: str = "") -> Path:
    """The executable in NVIDIA's own PyPI package, which the `dev` extra installs; for Volta, in conda-forge's."""
    if chip in VOLTA:
        prefix = CACHE / f"{name}-{_VOLTA_NVDISASM}"
        if not prefix.exists():
            create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix), "--channel", "conda-forge"]
            subprocess.run([*create, f"cuda-{name}={_VOLTA_NVDISASM}"], check=True, stdout=sys.stderr)
        return prefix / "bin" / name
    files = metadata.files(f"nvidia-cuda-{name}") or []
    return next(Path(file.locate()) for file in files if file.stem == name)


@cache
def nvdisasm_version(chip: str) -> str:
    return _VOLTA_NVDISASM if chip in VOLTA else metadata.version("nvidia-cuda-nvdisasm")


def run(name: str, *arguments: str | Path, cwd: Path | None = None, chip: str = "") -> Output:
    result = subprocess.run(
        [program(name, chip), *arguments],
        capture_output=True,
        text=True,
        cwd=cwd,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT)),
    )
    return Output(result.returncode, result.stdout, result.stderr)


def nvdisasm(chip: str, options: Sequence[str], data: bytes) -> Output:
    """Runs the chip's nvdisasm on `data`. Answers are kept, so an interrupted job resumes where it stopped."""
    digest = hashlib.sha256(repr((nvdisasm_version(chip), list(options))).encode() + data).hexdigest()
    kept = CACHE / "nvdisasm" / digest
    if kept.exists():
        return Output(*pickle.loads(gzip.decompress(kept.read_bytes())))
    output = nvdisasm_afresh(chip, options, data)
    keep(kept, gzip.compress(pickle.dumps(tuple(output)), compresslevel=1))
    return output


def nvdisasm_afresh(chip: str, options: Sequence[str], data: bytes) -> Output:
    with tempfile.NamedTemporaryFile() as scratch:
        scratch.write(data)
        scratch.flush()
        output = run("nvdisasm", *options, scratch.name, chip=chip)
    if output.status < 0:
        raise RuntimeError(f"nvdisasm was killed by signal {-output.status}")
    return output


def keep(path: Path, data: bytes) -> None:
    """Writes into the cache, so that an interruption leaves no half of a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=CACHE, delete=False) as scratch:
        scratch.write(data)
    Path(scratch.name).replace(path)
