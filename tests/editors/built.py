"""A project with binaries and their source, for both editors' scripts."""

import subprocess

from tests.binaries import CLEAN, cubin
from tools import packing

# The last line of scale is far from the first, so that showing it takes a scroll.
SOURCE = "void scale(float *x, int n) {\n  int count = n;\n  use(count);\n" + "\n" * 196 + "} // of scale\n"
ASSEMBLY = """\
.file 1 "{source}"
.file 2 "{outside}"
.type _Z5scalePfi,@function
_Z5scalePfi:
.loc 1 2
  s_load_dword s4, s[0:1], 0x8
.loc 1 3
  {wait}
  v_mov_b32 v1, s4
.loc 1 2
  v_mov_b32 v2, 2
.loc 2 1
  v_mov_b32 v3, 3
.loc 1 200
  s_endpgm
.type "-odd <b>[name]*",@function
"-odd <b>[name]*":
  v_mov_b32 v7, 7
  s_endpgm
.type _Z4fillI3imgEvv,@function
_Z4fillI3imgEvv:
  s_endpgm
.type {long},@function
{long}:
  v_mov_b32 v8, 8
  s_endpgm
// The smallest DWARF unit that leads to the line table.
.section .debug_abbrev
.byte 1, 0x11, 0, 0x10, 0x17, 0, 0, 0
.section .debug_info
.long 12
.short 4
.long 0
.byte 8, 1
.long 0
"""
LONG_NAME = "long" + "g" * 5000  # as templates give, and longer than a path may be
INLINED = '\t.target sm_90\nk:\n\t//## File "scale.hip", line 2 inlined at "scale.hip", line 3\n\tEXIT ;\n'


def project(llvm_mc, parent):
    """Beside it are a source that is out of bounds, and `rebuilt`, in which the missing wait is mended."""
    folder = parent / "built"
    (folder / ".git").mkdir(parents=True)
    (folder / "out").mkdir()
    (parent / "secret.h").write_text("not of this project\n")

    def code_object(chip, wait):
        text = ASSEMBLY.format(source=folder / "scale.hip", outside=parent / "secret.h", wait=wait, long=LONG_NAME)
        command = [llvm_mc, "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", "-o", "-"]
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    def bundle(wait):
        return packing.bundle({chip: code_object(chip, wait) for chip in ("gfx1030", "gfx906")})

    files = {
        "scale.hip": SOURCE.encode(),
        "inlined.cuasm": INLINED.encode(),
        "out/-my #1 100%.hsaco": bundle("s_nop 0"),
        "../rebuilt": bundle("s_waitcnt lgkmcnt(0)"),
        "lib k.so": packing.host_object(".nv_fatbin", packing.fat_binary({80: cubin(CLEAN, "sm_80"), 90: cubin()})),
        "cpu.o": packing.host_object(".text", bytes(8)),
        "greeting.co": b"define user greets\n",
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder
