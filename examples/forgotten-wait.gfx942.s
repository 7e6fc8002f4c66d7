; y[i] += a * x[i], with one slip: the wait lets the load of y stay in flight.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"

.set v_offset, 0
.set v_x, 1
.set v_y, 2
.set s_pointers, 4

.macro load to, base
  global_load_dword v[\to], v[v_offset], s[\base:\base+1]
.endm

.type saxpy,@function
saxpy:
  s_load_dwordx4 s[s_pointers:s_pointers+3], s[0:1], 0
  s_load_dword s2, s[0:1], 16
  v_lshlrev_b32 v[v_offset], 2, v0
  s_waitcnt lgkmcnt(0)
  load v_x, s_pointers
  load v_y, s_pointers+2
  s_waitcnt vmcnt(1)
  v_fmac_f32 v[v_y], s2, v[v_x]
  global_store_dword v[v_offset], v[v_y], s[s_pointers+2:s_pointers+3]
  s_endpgm
