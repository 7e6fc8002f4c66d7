"""NVIDIA's tools and libraries: where they are, and how they are fetched and run."""

import gzip
import hashlib
import pickle
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

CACHE = user_cache_path("sass-lsp-tools")

# Pinned, because the tables and the audit's figures are a function of them.
LIBRARIES = {
    "curand": "nvidia-curand==10.4.5.76",
    "nvjpeg": "nvidia-nvjpeg==13.3.2.43",
    "cublas": "nvidia-cublas==13.11.0.59",
    "cusolver": "nvidia-cusolver==12.4.2.4",
}
# The solver learns compilers' habits from these. The others stay unseen, to measure it on.
SEED_LIBRARIES = ("curand", "nvjpeg", "cublas")

# A random word can send nvdisasm's flow analysis after an address of many gigabytes.
_MEMORY_LIMIT = 6 << 30


class Output(NamedTuple):
    status: int
    stdout: str
    stderr: str


@cache
def program(name: str) -> Path:
    """The executable in NVIDIA's own PyPI package, which the `dev` extra installs."""
    files = metadata.files(f"nvidia-cuda-{name}") or []
    return next(Path(file.locate()) for file in files if file.stem == name)


def version(name: str) -> str:
    return metadata.version(f"nvidia-cuda-{name}")


def run(name: str, *arguments: str | Path, cwd: Path | None = None) -> Output:
    result = subprocess.run(
        [program(name), *arguments],
        capture_output=True,
        text=True,
        cwd=cwd,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT)),
    )
    return Output(result.returncode, result.stdout, result.stderr)


def nvdisasm(options: Sequence[str], data: bytes) -> Output:
    """Runs nvdisasm on `data`. Answers are kept, so an interrupted job resumes where it stopped."""
    digest = hashlib.sha256(repr((version("nvdisasm"), list(options))).encode() + data).hexdigest()
    kept = CACHE / "nvdisasm" / digest
    if kept.exists():
        return Output(*pickle.loads(gzip.decompress(kept.read_bytes())))
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        scratch = Path(folder, "input")
        scratch.write_bytes(data)
        output = run("nvdisasm", *options, scratch)
        if output.status < 0:
            raise RuntimeError(f"nvdisasm was killed by signal {-output.status}")
        scratch.write_bytes(gzip.compress(pickle.dumps(tuple(output)), compresslevel=1))
        scratch.replace(kept)
    return output


def _wheel(library: str) -> Path:
    folder = CACHE / "wheels" / LIBRARIES[library]
    if not any(folder.glob("*.whl")):
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", str(folder), LIBRARIES[library]]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return next(folder.glob("*.whl"))


def cubins(library: str, chip: str) -> list[Path]:
    """The library's cubins for `chip` and its variants (sm_90 and sm_90a), downloaded on first use."""
    family = chip.rstrip("af")
    folder = CACHE / "cubins" / LIBRARIES[library] / family
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, zipfile.ZipFile(_wheel(library)) as wheel:
            found = Path(scratch, "cubins")
            found.mkdir()
            for member in wheel.namelist():
                if ".so" in Path(member).suffixes:
                    shared_object = Path(wheel.extract(member, scratch))
                    # A library with no code for the chip is an error to cuobjdump, and simply adds no file.
                    run("cuobjdump", "-xelf", family, shared_object, cwd=found)
                    shared_object.unlink()
            found.rename(folder)
    return sorted(folder.glob("*.cubin"))
