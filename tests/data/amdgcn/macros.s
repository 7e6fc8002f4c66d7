; Every construct of the assembler's language that hand-written kernels use.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.include "macros.inc"

tile = 8
.macro load to, offset=0, rest:vararg
  global_load_dwordx2 v[\to:\to+1], v[0:1], off offset:\offset*4 \rest
.endm
.macro countdown n
  .if \n == 0
    .exitm
  .elseif \n & 1
    s_mov_b32 s\()0, \n
  .else
    s_mov_b32 s1, -(\n) / 3
  .endif
  countdown (\n-1)
.endm

  .clear 2
  .clear count=1 first=6
  load tile
  load tile + 2, stride, sc0 nt
  countdown 4
  .irp register, v20, v21
    v_mov_b32 \register, .amdgcn.gfx_generation_minor
  .endr
  .irpc digit, 45
    s_mov_b32 s\digit, 0\digit\()0
  .endr
  .ifdef tile
    s_mov_b32 s6, (1 | 2 + 1) * 10 + (2 + 2 & 1)
  .endif
  .ifnb
    v_bogus
  .endif
  .ifc a,a
    s_mov_b32 s7, (3 > 2) + (1 && 2) * 8 + max(tile, 3) + -7 % 4
  .endif
  .altmacro
  .macro numbered n
    v_mov_b32 v\n, n
  .endm
  numbered %(tile * 4)
  .noaltmacro
  s_waitcnt vmcnt(tile - 8)
  s_endpgm
