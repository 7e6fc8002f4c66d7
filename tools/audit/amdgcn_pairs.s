; One instruction of each class that a row of the wait states speaks of. A chip gets those that it has.
s_mov_b32 m0, s4
s_mov_b32 s4, s5
s_mov_b64 exec, s[4:5]
s_movrels_b32 s6, s8
s_sendmsg sendmsg(MSG_INTERRUPT)
s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s4
s_getreg_b32 s6, hwreg(HW_REG_MODE, 0, 4)
s_load_dword s4, s[10:11], 0x0
v_mov_b32 v0, v1
v_mov_b32 v1, v0
v_mov_b32 v4, s4
v_mov_b32 v16, exec_lo
v_cmp_eq_u32 vcc, v0, v1
v_cmp_eq_u32 s[4:5], v0, v1
v_cmpx_eq_u32 vcc, v0, v1
v_cndmask_b32 v0, v1, v2, vcc
v_cndmask_b32 v0, v1, v2, s[4:5]
v_addc_co_u32 v0, vcc, v1, v2, vcc
v_div_fmas_f32 v0, v1, v2, v3
v_readlane_b32 s4, v0, s5
v_readfirstlane_b32 s5, v0
v_writelane_b32 v0, 1, s4
v_mov_b32_dpp v2, v0 row_shr:1
v_add_f32_dpp v0, v2, v1 row_shr:1
v_exp_f32 v0, v0
v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD
v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_0 dst_unused:UNUSED_PAD
v_fma_f64 v[20:21], v[22:23], v[24:25], v[26:27]
v_permlane32_swap_b32 v0, v1
v_dot2_f32_f16 v0, v1, v2, v0
v_dot4_i32_i8 v1, v0, v2, v3
v_accvgpr_read_b32 v0, a0
v_accvgpr_write_b32 a0, v0
v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]
v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]
v_mfma_f32_4x4x4f16 a[20:23], a[0:1], v[2:3], a[20:23]
v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[0:15]
v_mfma_f32_32x32x4f16 a[0:31], v[0:1], v[2:3], a[0:31]
v_mfma_f32_32x32x2f32 a[0:15], v[0], v[2], a[0:15]
v_mfma_f32_16x16x16f16 v[0:3], v[4:5], v[6:7], v[16:19]
v_mfma_f64_4x4x4f64 a[0:1], v[0:1], v[2:3], a[0:1]
v_mfma_f64_16x16x4f64 a[0:7], v[0:1], v[2:3], a[0:7]
v_mfma_f64_16x16x4f64 v[0:7], v[8:9], v[10:11], v[0:7]
v_mfma_f32_16x16x32_f16 a[0:3], v[0:3], v[4:7], a[0:3]
buffer_load_dword v0, off, s[8:11], s4
buffer_load_dword v0, v1, s[8:11], 0 offen
buffer_load_dword v1, s[8:11], 0 offen lds
buffer_store_dwordx4 v[0:3], off, s[8:11], 0
buffer_store_dwordx4 v[0:3], off, s[8:11], s4
flat_load_dword v0, v[2:3]
global_load_dword v0, v[2:3], off
global_load_lds_dword v[0:1], off
global_store_dwordx4 v[8:9], v[0:3], off
ds_read_b32 v0, v1
ds_write_b32 v0, v1
