"""Small binaries, each built from text."""

import shutil
import subprocess

import pytest

from sass_lsp.workspace.languages import language_of_chip
from tests.marked import DATA
from tools.cubin import with_one_kernel

FAULTY = ("[B------:R-:W0:-:S02] LDS R2, [R4]", "[B------:R-:W-:-:S05] MOV R0, R2", "[B------:R-:W-:-:S05] EXIT")
CLEAN = ("[B------:R-:W-:-:S05] EXIT",)

AMDGCN = """\
.amdgcn_target "amdgcn-amd-amdhsa--{chip}"
.globl _Z5scalePfi
.p2align 8
.type _Z5scalePfi,@function
_Z5scalePfi:
  s_load_dword s4, s[0:1], 0x8
  s_cbranch_execz .Ldone
  {wait}
  v_mov_b32 v1, s4
.Ldone:
  s_endpgm
.rodata
.p2align 6
.amdhsa_kernel _Z5scalePfi
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 2
  .amdhsa_next_free_sgpr 5
.end_amdhsa_kernel
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .args:
      - .name: x
        .offset: 0
        .size: 8
        .value_kind: global_buffer
      - .name: n
        .offset: 8
        .size: 4
        .value_kind: by_value
    .name: _Z5scalePfi
    .symbol: _Z5scalePfi.kd
    .kernarg_segment_size: 12
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 5
    .vgpr_count: 2
    .max_flat_workgroup_size: 256
...
.end_amdgpu_metadata
"""


def cubin(lines=FAULTY, chip="sm_90"):
    return with_one_kernel(chip, [int(language_of_chip(chip).explain(line, chip).word, 16) for line in lines])


def code_object(llvm_mc, folder, chip="gfx906", wait="s_nop 0", options=()):
    (folder / "k.s").write_text(AMDGCN.format(chip=chip, wait=wait))
    command = [llvm_mc, "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", *options, "k.s", "-o", "-"]
    data = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    (folder / "k.s").rename(folder / "k.txt")
    return data


def assembled(llvm_mc, path, source, *options, chip="gfx906"):
    command = [llvm_mc, "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", *options, "-o", path]
    path.with_suffix(".txt").write_text(source)
    subprocess.run([*command, path.with_suffix(".txt")], check=True)
    return path


def compiled(folder, *options, source=None):
    """The source or tests/data/two_kernels.cu, with its lines."""
    if not shutil.which("nvcc"):
        pytest.skip("nvcc is not on the PATH")
    (folder / "k.cu").write_text(source or (DATA / "two_kernels.cu").read_text())
    subprocess.run(["nvcc", "-lineinfo", *options, "k.cu", "-o", "k.bin"], cwd=folder, check=True, capture_output=True)
    return folder / "k.bin"
