"""The integer semantics of both ISAs, on index expressions that nvcc and llc have compiled."""

import operator
import random
import shutil
import subprocess

import pytest

from sass_lsp.analysis.races import races
from sass_lsp.formats.binary import Binary, Selection, mapped
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.listings import language_for, listing_of

KERNELS, WORDS = 60, 4096
ONES = 0xFFFF_FFFF


def signed(value):
    return (value ^ 1 << 31) - (1 << 31)


# In C, in LLVM's IR, and in Python.
OPERATIONS = [
    ("({} + {})", "add", operator.add),
    ("({} - {})", "sub", operator.sub),
    ("({} * {})", "mul", operator.mul),
    ("({} ^ {})", "xor", operator.xor),
    ("({} | {})", "or", operator.or_),
    ("({} & {})", "and", operator.and_),
    ("min({}, {})", "umin", min),
    ("(unsigned)max((int){}, (int){})", "smax", lambda a, b: max(signed(a), signed(b))),
    ("({} < {} ? 77u : 3u)", "ult", lambda a, b: 77 if a < b else 3),
]
BY_A_SMALL_NUMBER = [
    ("({} << {})", "shl", operator.lshift),
    ("({} >> {})", "lshr", operator.rshift),
    ("(unsigned)((int){} >> {})", "ashr", lambda a, b: signed(a) >> b),
    ("({} / {})", "udiv", operator.floordiv),
    ("({} % {})", "urem", operator.mod),
]


def expression(source, depth):
    if not depth:
        return source.choice(["x", "x", "y", source.choice([3, 17, 255, 0x1234, ONES - 6])])
    if source.random() < 0.1:
        wide = OPERATIONS[0], expression(source, depth - 1), ONES - 6  # a narrow division takes another way
        return source.choice(BY_A_SMALL_NUMBER[3:]), wide, (OPERATIONS[0], "y", 3)
    if source.random() < 0.4:
        return source.choice(BY_A_SMALL_NUMBER), expression(source, depth - 1), source.randrange(1, 14)
    return source.choice(OPERATIONS), expression(source, depth - 1), expression(source, source.randrange(depth))


def value(tree, x, y):
    if not isinstance(tree, tuple):
        return {"x": x, "y": y}.get(tree, tree)
    return tree[0][2](value(tree[1], x, y), value(tree[2], x, y)) & ONES


def in_c(tree):
    if not isinstance(tree, tuple):
        return f"threadIdx.{tree}" if isinstance(tree, str) else f"{tree}u"
    return tree[0][0].format(in_c(tree[1]), in_c(tree[2]))


def in_ir(tree, lines):
    if not isinstance(tree, tuple):
        return f"%{tree}" if isinstance(tree, str) else str(signed(tree))
    name, one, other = tree[0][1], in_ir(tree[1], lines), in_ir(tree[2], lines)
    if name == "ult":
        lines.append(f"%c{len(lines)} = icmp ult i32 {one}, {other}")
    special = {"ult": f"select i1 %c{len(lines) - 1}, i32 77, i32 3"}
    special |= {each: f"call i32 @llvm.{each}.i32(i32 {one}, i32 {other})" for each in ("umin", "smax")}
    lines.append(f"%v{len(lines)} = " + special.get(name, f"{name} i32 {one}, {other}"))
    return f"%v{len(lines) - 1}"


TREES = [(OPERATIONS[5], expression(random.Random(seed), 4), WORDS - 1) for seed in range(KERNELS)]


def share_known(path):
    """Fails on any address that is known and wrong."""
    binary, known = Binary(mapped(path), Selection()), 0
    for _, code in (each for piece in binary.pieces for each in binary.functions(piece)):
        language, tree = language_for(code), TREES[int(code.name[1:])]
        text = "\n".join(["// sass-lsp: block-size=16,4", *listing_of(code, language)])
        frontend = Document(text, language).frontend
        (kernel,) = frontend.function(frontend.regions()[-1]).analysis(races)
        for lanes, _ in kernel.addresses.values():
            base = 0x400 if code.chip.startswith("sm_") and int(code.chip[3:]) >= 90 else 0
            assert [address - base for _, address in lanes] == [
                4 * value(tree, thread % 16, thread // 16) for thread, _ in lanes
            ], in_c(tree)
            known += 1
    return known / KERNELS


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
@pytest.mark.parametrize("chip", ["sm_75", "sm_86", "sm_90", "sm_100", "sm_120"])
def test_sass(chip, tmp_path):
    kernel = 'extern "C" __global__ void k{}() {{ extern __shared__ volatile int s[]; s[{}] = 1; }}\n'
    (tmp_path / "k.cu").write_text("".join(kernel.format(n, in_c(tree)) for n, tree in enumerate(TREES)))
    subprocess.run(["nvcc", "-w", "-cubin", f"-arch={chip}", "k.cu"], cwd=tmp_path, check=True)
    assert share_known(tmp_path / "k.cubin") >= 0.95


@pytest.mark.parametrize("chip", ["gfx803", "gfx906", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201", "gfx1250"])
def test_amdgcn(chip, llvm_mc, tmp_path):
    text = ""
    for number, tree in enumerate(TREES):
        lines = [f"%{axis} = call i32 @llvm.amdgcn.workitem.id.{axis}()" for axis in "xy"]
        lines.append(f"%p = getelementptr i32, ptr addrspace(3) null, i32 {in_ir(tree, lines)}")
        body = "\n".join([*lines, "store volatile i32 1, ptr addrspace(3) %p", "ret void"])
        text += f"define amdgpu_kernel void @k{number}() {{\n{body}\n}}\n"
    options = ["-mtriple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", "-o", tmp_path / "k.o"]
    subprocess.run([llvm_mc.with_name("llc"), *options], input=text, text=True, check=True)
    assert share_known(tmp_path / "k.o") >= 0.85
