"""Which Triton kernels are compiled for a chip, with which types and sizes."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import triton
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia.compiler import get_ptxas
from triton.compiler import ASTSource

from tools.sass_corpus import triton_kernels as kernels

_OLDEST = 80  # Triton's own minimum.


class Variant(NamedTuple):
    kernel: Any
    types: list[str]  # Of the parameters that come before the constants.
    constants: dict[str, int]


def supports(number: int, target: str) -> bool:
    """Triton picks one of its own copies of ptxas by chip, and each lacks some chips."""
    if number < _OLDEST:
        return False
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "empty.ptx").write_text(".version 7.0\n.target sm_80\n")
        command = [get_ptxas(number).path, f"-arch={target}", "empty.ptx"]
        return (
            "not defined for option" not in subprocess.run(command, capture_output=True, text=True, cwd=scratch).stderr
        )


def ptxas_version(number: int) -> str:
    return str(get_ptxas(number).version)


def variants(number: int) -> dict[str, Variant]:
    found = {
        "softmax": Variant(kernels.softmax, ["*fp32", "*fp32", "i32"], {"BLOCK": 1024}),
        "layer_norm": Variant(kernels.layer_norm, ["*bf16", "*bf16", "*bf16", "i32"], {"BLOCK": 1024}),
    }
    # Triton multiplies fp32 as tf32.
    products = {"fp16": ("fp16", 64), "bf16": ("bf16", 64), "fp32": ("fp32", 32), "i8": ("i32", 64)}
    if number >= 89:
        products["fp8e4nv"] = ("fp16", 64)
    for operand, (result, depth) in products.items():
        sizes = {"BM": 128, "BN": 64, "BK": depth}
        pointers = [f"*{operand}", f"*{operand}", f"*{result}"]
        found[f"matmul_{operand}"] = Variant(kernels.matmul, [*pointers, "i32", "i32"], sizes)
        if number >= 90:
            tiles = [_tile(operand, 128, depth), _tile(operand, 64, depth), _tile(result, 128, 64)]
            found[f"matmul_tma_{operand}"] = Variant(kernels.matmul_tma, [*tiles, "i32"], sizes)
    sizes = {"BM": 64, "BN": 64, "D": 64}
    found["attention"] = Variant(kernels.attention, [*["*fp16"] * 4, "i32", "fp32"], sizes)
    if number >= 90:
        found["attention_tma"] = Variant(kernels.attention_tma, [*[_tile("bf16", 64, 64)] * 4, "i32", "fp32"], sizes)
    return found


def cubin(variant: Variant, number: int) -> bytes:
    return bytes(_compiled(variant, GPUTarget("cuda", number, 32), stages=3)["cubin"])


def amdgcn(variant: Variant, chip: str, wave: int) -> str:
    return str(_compiled(variant, GPUTarget("hip", chip, wave), stages=2)["amdgcn"])


def _compiled(variant: Variant, target: Any, stages: int) -> Any:
    signature = dict(zip(variant.kernel.arg_names, variant.types, strict=False))
    signature |= dict.fromkeys(variant.constants, "constexpr")
    # Without known alignment, loads are neither widened nor pipelined.
    aligned = {(i,): [["tt.divisibility", 16]] for i, kind in enumerate(variant.types) if kind.startswith(("*", "i"))}
    source = ASTSource(variant.kernel, signature, variant.constants, aligned)
    # Triton's own cache would hold a second copy of everything, in the user's home.
    with tempfile.TemporaryDirectory() as scratch, triton.knobs.cache.scope():
        triton.knobs.cache.dir = scratch
        options = {"num_warps": 4, "num_stages": stages, "enable_fp_fusion": True}
        return dict(triton.compile(source, target=target, options=options).asm)


def _tile(element: str, rows: int, columns: int) -> str:
    return f"tensordesc<{element}[{rows},{columns}]>"
