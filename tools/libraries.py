"""NVIDIA's libraries, as a supply of correct code: which versions, and their cubins for each chip."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tools import vendor

# Pinned, because the tables and the audit's figures are a function of them. The second of each is for Volta.
LIBRARIES = {
    "curand": ("nvidia-curand==10.4.5.76", "nvidia-curand-cu12==10.3.10.19"),
    "nvjpeg": ("nvidia-nvjpeg==13.3.2.43", "nvidia-nvjpeg-cu12==12.4.0.76"),
    "cublas": ("nvidia-cublas==13.11.0.59", "nvidia-cublas-cu12==12.9.1.4"),
    "cudnn": ("nvidia-cudnn-cu13==9.29.0.40", "nvidia-cudnn-cu12==9.10.2.21"),
    "cusparse": ("nvidia-cusparse==12.9.8.2", "nvidia-cusparse-cu12==12.5.10.65"),
    "npp": ("nvidia-npp==13.2.0.93", "nvidia-npp-cu12==12.4.1.87"),
}
# Nothing is learnt from these, so that there is unseen code to measure on.
HELD_OUT = ("cusparse", "npp")


def requirement(library: str, chip: str) -> str:
    return LIBRARIES[library][chip in vendor.VOLTA]


def cubins(library: str, chip: str) -> list[Path]:
    """The library's cubins for `chip` and its variants (sm_90 and sm_90a), downloaded on first use."""
    folder = vendor.CACHE / "libraries" / requirement(library, chip)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            wanted = "sm_70" if chip in vendor.VOLTA else "all"
            _extract(_wheel(requirement(library, chip)), wanted, Path(scratch)).rename(folder)
    family = chip.rstrip("af")
    return sorted(path for path in folder.iterdir() if path.suffixes[-2].rstrip("af") == f".{family}")


def _wheel(name: str) -> Path:
    folder = vendor.CACHE / "wheels" / name
    if not any(folder.glob("*.whl")):
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(folder), name]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return next(folder.glob("*.whl"))


def _extract(wheel_path: Path, wanted: str, scratch: Path) -> Path:
    found = scratch / "cubins"
    found.mkdir()
    with zipfile.ZipFile(wheel_path) as wheel:
        for member in wheel.namelist():
            if ".so" in Path(member).suffixes:
                shared_object = Path(wheel.extract(member, scratch))
                # A library with no such code is an error to cuobjdump, and simply adds no file.
                vendor.run("cuobjdump", "-xelf", wanted, shared_object, cwd=found)
                shared_object.unlink()
    return found
