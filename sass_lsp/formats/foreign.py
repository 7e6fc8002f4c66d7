"""Files that people take for GPU assembly, and what to do with them instead."""

import re
from pathlib import PurePath

BINARY_SUFFIXES = (".cubin", ".fatbin", ".hsaco")

_PTX = re.compile(r"^[ \t]*\.version[ \t]+\d+\.\d+\s+(?://.*\s+)*\.target[ \t]+(?:sm|compute)_", re.MULTILINE)
_SP3 = re.compile(r"^[ \t]*(?:var[ \t]+\w+[ \t]*=|function[ \t]+\w+[ \t]*\()", re.MULTILINE)
_SHADER = re.compile(r"^[ \t]*shader[ \t]+\w+", re.MULTILINE)
_LISTED = re.compile(r"// [0-9A-F]{12}: ")
_PTX_ADVICE = "this is PTX, which is not yet machine code; check the cubin from `ptxas -arch=sm_90 FILE -o k.cubin`"
_SP3_ADVICE = "this is SP3, for AMD's own assembler; check the code object that it builds, or RGA's disassembly"
_CUDA = "this is CUDA C++; check the cubin from `nvcc -arch=sm_90 -lineinfo -cubin FILE`"
_HIP = "this is HIP; check the code object from `hipcc --offload-arch=gfx942 -g --genco FILE -o k.hsaco`"
_CPP = "this is C or C++; compile it with nvcc or hipcc, and check the object or the library"
_OPENCL = "this is OpenCL C; check the object from `clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -g -c FILE`"
_PYTHON = "this is Python; for Triton's kernels, run it and check the folder ~/.triton/cache"
_ARCHIVE = "this is an archive or a compressed file; unpack it, and check what it holds"
_BY_START = {
    **dict.fromkeys((b"PK\3\4", b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9", b"\4\x22\x4d\x18"), _ARCHIVE),
    b"version https://git-lfs": "this is Git LFS's pointer to the file; fetch that with `git lfs pull`",
}
_TAR = slice(257, 262)
_LINKER_SCRIPT = re.compile(r"\s*(?:/\*(?:[^*]|\*(?!/))*+\*/\s*)*+(?:INPUT|GROUP|OUTPUT_FORMAT)\s*\(")
_CONTROLS = re.compile(rb"[\1-\10\16-\31\177]")
_UTF16 = (b"\xff\xfe", b"\xfe\xff")
_BY_SUFFIX = {
    ".cl": _OPENCL,
    ".py": _PYTHON,
    ".ptx": _PTX_ADVICE,
    ".sp3": _SP3_ADVICE,
    ".hip": _HIP,
    **dict.fromkeys((".cu", ".cuh"), _CUDA),
    **dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".hpp"), _CPP),
}
_HEAD = 20_000  # characters


def advice_on_bytes(path: PurePath, head: bytes) -> str | None:
    """For a file that is no GPU binary, if it is no listing either."""
    if advice := next((each for start, each in _BY_START.items() if head.startswith(start)), None):
        return advice
    if head[_TAR] == b"ustar" and b"\0" in head:
        return _ARCHIVE
    if path.suffix.lower() in BINARY_SUFFIXES and (b"\0" in head or b"\n" not in head):
        return "it is damaged, or of a kind that is not known: it starts as no GPU binary does"
    # Text in UTF-16 has NUL bytes too, but without its mark it is ASCII, which has no other controls.
    is_binary = b"\0" in head and _CONTROLS.search(head) and not head.startswith(_UTF16)
    return "this is a binary of a kind that is not known" if is_binary else None


def advice_on(path: PurePath, text: str) -> str | None:
    head = text[:_HEAD]
    if _PTX.search(head) and "Fatbin " not in head:  # cuobjdump prints PTX among its listings
        return _PTX_ADVICE
    if _SP3.search(head) and _SHADER.search(text) and not _LISTED.search(head):
        return _SP3_ADVICE
    if _LINKER_SCRIPT.match(head):
        return "this is a linker script; check the libraries that it names"
    advice = _BY_SUFFIX.get(path.suffix.lower())
    return _HIP if advice == _CPP and "hip/hip_runtime" in head else advice
