"""Files that people take for GPU assembly, and what to do with them instead."""

import re
from pathlib import PurePath

_PTX = re.compile(r"^[ \t]*\.version[ \t]+\d+\.\d+\s+(?://.*\s+)*\.target[ \t]+(?:sm|compute)_", re.MULTILINE)
_SP3 = re.compile(r"^[ \t]*(?:var[ \t]+\w+[ \t]*=|function[ \t]+\w+[ \t]*\()", re.MULTILINE)
_SHADER = re.compile(r"^[ \t]*shader[ \t]+\w+", re.MULTILINE)
_LISTED = re.compile(r"// [0-9A-F]{12}: ")
_PTX_ADVICE = "this is PTX, which is not yet machine code; check the cubin from `ptxas -arch=sm_90 FILE -o k.cubin`"
_SP3_ADVICE = "this is SP3, for AMD's own assembler; check the code object that it builds, or RGA's disassembly"
_CUDA = "this is CUDA C++; check the cubin from `nvcc -arch=sm_90 -lineinfo -cubin FILE`"
_HIP = "this is HIP; check the code object from `hipcc --offload-arch=gfx942 -g --genco FILE -o k.hsaco`"
_CPP = "this is C or C++; compile it with nvcc or hipcc, and check the object or the library"
_BY_SUFFIX = {
    ".ptx": _PTX_ADVICE,
    ".sp3": _SP3_ADVICE,
    ".hip": _HIP,
    **dict.fromkeys((".cu", ".cuh"), _CUDA),
    **dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".hpp"), _CPP),
}
_HEAD = 20_000  # characters


def advice_on(path: PurePath, text: str) -> str | None:
    head = text[:_HEAD]
    if _PTX.search(head) and "Fatbin " not in head:  # cuobjdump prints PTX among its listings
        return _PTX_ADVICE
    if _SP3.search(head) and _SHADER.search(text) and not _LISTED.search(head):
        return _SP3_ADVICE
    advice = _BY_SUFFIX.get(path.suffix.lower())
    return _HIP if advice == _CPP and "hip/hip_runtime" in head else advice
