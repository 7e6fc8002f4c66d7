	.amdgcn_target "amdgcn-amd-amdhsa--gfx1201"
	.amdhsa_code_object_version 5
	.text
	.protected	scan                    ; -- Begin function scan
	.globl	scan
	.p2align	8
	.type	scan,@function
scan:                                   ; @scan
; %bb.0:
	s_load_b96 s[0:2], s[0:1], 0x0
	v_lshlrev_b32_e32 v1, 2, v0
	s_wait_kmcnt 0x0
	global_load_b32 v1, v1, s[0:1]
	s_wait_loadcnt 0x0
	v_mul_lo_u32 v1, v1, s2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xe
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mov_b32_e32 v2, v1
	v_mov_b32_dpp v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max_i32_e32 v4, v1, v2
	v_mul_lo_u32 v1, v4, v4
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_readfirstlane_b32 s2, v1
	v_mov_b32_e32 v1, 0
	s_wait_alu depctr_va_sdst(0)
	v_readlane_b32 s3, v4, s2
	s_mov_b32 m0, s2
	v_add3_u32 v0, v0, s3, 1
	s_ashr_i32 s3, s2, 31
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b64 s[4:5], s[2:3], 2
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	s_add_nc_u64 s[4:5], s[0:1], s[4:5]
	v_lshlrev_b64_e32 v[2:3], 2, v[0:1]
	v_add_co_u32 v2, vcc_lo, s0, v2
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v3, null, s1, v3, vcc_lo
	global_load_b32 v0, v[2:3], off
	s_wait_loadcnt 0x0
	v_add3_u32 v0, v4, s2, v0
	ds_swizzle_b32 v2, v0 offset:swizzle(SWAP,1)
	ds_swizzle_b32 v3, v0 offset:swizzle(QUAD_PERM,1,0,3,2)
	ds_swizzle_b32 v4, v0 offset:swizzle(BITMASK_PERM,"01pip")
	v_readfirstlane_b32 s6, v0
	s_and_b32 s3, s6, 3
	s_wait_alu depctr_sa_sdst(0)
	s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), s3
	s_wait_dscnt 0x0
	v_add3_u32 v0, v3, v2, v4
	global_store_b32 v1, v0, s[4:5]
	s_getreg_b32 s3, hwreg(HW_REG_WAVE_MODE, 0, 2)
	s_wait_alu depctr_sa_sdst(0)
	v_mov_b32_e32 v0, s3
	global_store_b32 v1, v0, s[0:1] offset:4
	s_sendmsg sendmsg(MSG_INTERRUPT)
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel scan
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 12
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 7
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 3
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	scan, .Lfunc_end0-scan
                                        ; -- End function
	.set scan.num_vgpr, 5
	.set scan.num_agpr, 0
	.set scan.numbered_sgpr, 7
	.set scan.num_named_barrier, 0
	.set scan.private_seg_size, 0
	.set scan.uses_vcc, 1
	.set scan.uses_flat_scratch, 0
	.set scan.has_dyn_sized_stack, 0
	.set scan.has_recursion, 0
	.set scan.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 292
; TotalNumSgprs: 9
; NumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 9
; NumVGPRsForWavesPerEU: 5
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_scan ; -- Begin function __clang_ocl_kern_imp_scan
	.globl	__clang_ocl_kern_imp_scan
	.p2align	2
	.type	__clang_ocl_kern_imp_scan,@function
__clang_ocl_kern_imp_scan:              ; @__clang_ocl_kern_imp_scan
; %bb.0:
	s_wait_loadcnt_dscnt 0x0
	s_wait_expcnt 0x0
	s_wait_samplecnt 0x0
	s_wait_bvhcnt 0x0
	s_wait_kmcnt 0x0
	v_and_b32_e32 v5, 0x3ff, v31
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b32_e32 v3, 2, v5
	v_add_co_u32 v3, vcc_lo, v0, v3
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, 0, v1, vcc_lo
	global_load_b32 v3, v[3:4], off
	s_wait_loadcnt 0x0
	v_mul_lo_u32 v2, v3, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xe
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mov_b32_e32 v3, v2
	v_mov_b32_dpp v3, v3 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_max_i32_e32 v4, v2, v3
	v_mov_b32_e32 v3, 0
	v_mul_lo_u32 v2, v4, v4
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_readfirstlane_b32 s0, v2
	s_wait_alu depctr_va_sdst(0)
	v_readlane_b32 s1, v4, s0
	s_mov_b32 m0, s0
	v_add3_u32 v2, v5, s1, 1
	s_ashr_i32 s1, s0, 31
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b64 s[2:3], s[0:1], 2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64_e32 v[2:3], 2, v[2:3]
	v_add_co_u32 v2, vcc_lo, v0, v2
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_2)
	v_add_co_ci_u32_e64 v3, null, v1, v3, vcc_lo
	global_load_b32 v2, v[2:3], off
	s_wait_loadcnt 0x0
	v_add3_u32 v2, v4, s0, v2
	ds_swizzle_b32 v4, v2 offset:swizzle(SWAP,1)
	ds_swizzle_b32 v5, v2 offset:swizzle(QUAD_PERM,1,0,3,2)
	ds_swizzle_b32 v6, v2 offset:swizzle(BITMASK_PERM,"01pip")
	v_readfirstlane_b32 s1, v2
	s_wait_alu depctr_sa_sdst(0)
	v_add_co_u32 v2, vcc_lo, v0, s2
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v3, null, s3, v1, vcc_lo
	s_and_b32 s1, s1, 3
	s_wait_alu depctr_sa_sdst(0)
	s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), s1
	s_wait_dscnt 0x0
	v_add3_u32 v4, v5, v4, v6
	global_store_b32 v[2:3], v4, off
	s_getreg_b32 s1, hwreg(HW_REG_WAVE_MODE, 0, 2)
	s_wait_alu depctr_sa_sdst(0)
	v_mov_b32_e32 v2, s1
	global_store_b32 v[0:1], v2, off offset:4
	s_sendmsg sendmsg(MSG_INTERRUPT)
	s_wait_kmcnt 0x0
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	__clang_ocl_kern_imp_scan, .Lfunc_end1-__clang_ocl_kern_imp_scan
                                        ; -- End function
	.set __clang_ocl_kern_imp_scan.num_vgpr, 32
	.set __clang_ocl_kern_imp_scan.num_agpr, 0
	.set __clang_ocl_kern_imp_scan.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_scan.num_named_barrier, 0
	.set __clang_ocl_kern_imp_scan.private_seg_size, 0
	.set __clang_ocl_kern_imp_scan.uses_vcc, 1
	.set __clang_ocl_kern_imp_scan.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_scan.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_scan.has_recursion, 0
	.set __clang_ocl_kern_imp_scan.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 360
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	divide                  ; -- Begin function divide
	.globl	divide
	.p2align	8
	.type	divide,@function
divide:                                 ; @divide
; %bb.0:
	s_load_b128 s[0:3], s[0:1], 0x0
	v_lshlrev_b32_e32 v9, 4, v0
	s_wait_kmcnt 0x0
	global_load_b128 v[1:4], v9, s[0:1]
	s_wait_loadcnt 0x0
	v_frexp_mant_f32_e32 v7, v1
	v_frexp_mant_f32_e32 v11, v4
	v_frexp_mant_f32_e32 v5, v2
	v_frexp_mant_f32_e32 v10, v3
	v_frexp_exp_i32_f32_e32 v6, v1
	v_rcp_f32_e32 v15, v7
	v_rcp_f32_e32 v16, v11
	v_frexp_exp_i32_f32_e32 v8, v2
	v_frexp_exp_i32_f32_e32 v12, v3
	v_frexp_exp_i32_f32_e32 v13, v4
	v_rsq_f32_e32 v14, v1
	v_rcp_f32_e32 v17, v10
	v_rcp_f32_e32 v18, v5
	v_exp_f32_e32 v19, v2
	v_sub_nc_u32_e32 v20, v6, v8
	v_sub_nc_u32_e32 v8, v8, v12
	v_sub_nc_u32_e32 v12, v12, v13
	v_dual_mul_f32 v11, v11, v15 :: v_dual_mul_f32 v10, v10, v16
	v_sub_nc_u32_e32 v6, v13, v6
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_mul_f32_e32 v5, v5, v17
	v_mul_f32_e32 v13, v14, v19
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v7, v7, v18
	v_ldexp_f32 v10, v10, v12
	v_ldexp_f32 v6, v11, v6
	v_ldexp_f32 v11, v7, v20
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_dual_add_f32 v7, v10, v13 :: v_dual_lshlrev_b32 v10, 2, v0
	v_ldexp_f32 v5, v5, v8
	v_add_f32_e32 v8, v6, v13
	s_delay_alu instid0(VALU_DEP_2)
	v_add_f32_e32 v6, v5, v13
	v_add_f32_e32 v5, v11, v13
	s_clause 0x1
	global_store_b128 v9, v[1:4], s[0:1] offset:1024
	global_store_b128 v9, v[5:8], s[0:1]
	global_load_b96 v[0:2], v10, s[2:3] offset:4
	s_wait_loadcnt 0x0
	v_lshrrev_b32_e32 v3, 16, v0
	v_lshrrev_b32_e32 v4, 24, v0
	v_lshrrev_b16 v5, 8, v0
	v_lshrrev_b32_e32 v6, 16, v1
	v_lshrrev_b16 v7, 8, v1
	v_lshrrev_b32_e32 v8, 16, v2
	v_lshrrev_b32_e32 v9, 24, v2
	v_lshrrev_b32_e32 v11, 24, v1
	v_lshrrev_b16 v12, 8, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u16 v5, v7, v5, v8
	v_mad_u16 v0, v1, v0, v9
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u16 v1, v11, v4, v2
	v_mad_u16 v2, v6, v3, v12
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b16 v3, 8, v5
	v_and_b32_e32 v0, 0xff, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b16 v1, 8, v1
	v_and_b32_e32 v2, 0xff, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_or_b32_e32 v0, v0, v3
	v_or_b32_e32 v1, v2, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_b32_e32 v0, 0xffff, v0
	v_lshlrev_b32_e32 v1, 16, v1
	s_delay_alu instid0(VALU_DEP_1)
	v_or_b32_e32 v0, v0, v1
	global_store_b32 v10, v0, s[2:3]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel divide
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 16
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 21
		.amdhsa_next_free_sgpr 4
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 4
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end2:
	.size	divide, .Lfunc_end2-divide
                                        ; -- End function
	.set divide.num_vgpr, 21
	.set divide.num_agpr, 0
	.set divide.numbered_sgpr, 4
	.set divide.num_named_barrier, 0
	.set divide.private_seg_size, 0
	.set divide.uses_vcc, 0
	.set divide.uses_flat_scratch, 0
	.set divide.has_dyn_sized_stack, 0
	.set divide.has_recursion, 0
	.set divide.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 416
; TotalNumSgprs: 4
; NumVgprs: 21
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 4
; NumVGPRsForWavesPerEU: 21
; Occupancy: 16
; WaveLimiterHint : 1
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_divide ; -- Begin function __clang_ocl_kern_imp_divide
	.globl	__clang_ocl_kern_imp_divide
	.p2align	2
	.type	__clang_ocl_kern_imp_divide,@function
__clang_ocl_kern_imp_divide:            ; @__clang_ocl_kern_imp_divide
; %bb.0:
	s_wait_loadcnt_dscnt 0x0
	s_wait_expcnt 0x0
	s_wait_samplecnt 0x0
	s_wait_bvhcnt 0x0
	s_wait_kmcnt 0x0
	v_and_b32_e32 v8, 0x3ff, v31
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b32_e32 v4, 4, v8
	v_add_co_u32 v0, vcc_lo, v0, v4
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo
	global_load_b128 v[4:7], v[0:1], off
	s_wait_loadcnt 0x0
	v_frexp_mant_f32_e32 v9, v5
	v_frexp_mant_f32_e32 v11, v4
	v_frexp_mant_f32_e32 v13, v6
	v_frexp_mant_f32_e32 v14, v7
	v_frexp_exp_i32_f32_e32 v10, v4
	v_rcp_f32_e32 v21, v9
	v_rcp_f32_e32 v18, v11
	v_rcp_f32_e32 v20, v13
	v_rcp_f32_e32 v19, v14
	v_frexp_exp_i32_f32_e32 v12, v5
	v_frexp_exp_i32_f32_e32 v15, v6
	v_frexp_exp_i32_f32_e32 v16, v7
	v_rsq_f32_e32 v17, v4
	v_exp_f32_e32 v22, v5
	v_sub_nc_u32_e32 v23, v10, v12
	v_sub_nc_u32_e32 v12, v12, v15
	v_sub_nc_u32_e32 v10, v16, v10
	v_dual_mul_f32 v14, v14, v18 :: v_dual_mul_f32 v11, v11, v21
	v_mul_f32_e32 v9, v9, v20
	v_sub_nc_u32_e32 v15, v15, v16
	v_mul_f32_e32 v13, v13, v19
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_ldexp_f32 v10, v14, v10
	v_mul_f32_e32 v16, v17, v22
	v_ldexp_f32 v9, v9, v12
	v_ldexp_f32 v12, v11, v23
	v_lshlrev_b32_e32 v14, 2, v8
	v_ldexp_f32 v13, v13, v15
	v_add_f32_e32 v11, v10, v16
	v_add_f32_e32 v9, v9, v16
	v_add_f32_e32 v8, v12, v16
	v_add_co_u32 v12, vcc_lo, v2, v14
	v_add_f32_e32 v10, v13, v16
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v13, null, 0, v3, vcc_lo
	s_clause 0x1
	global_store_b128 v[0:1], v[4:7], off offset:1024
	global_store_b128 v[0:1], v[8:11], off
	global_load_b96 v[0:2], v[12:13], off offset:4
	s_wait_loadcnt 0x0
	v_lshrrev_b32_e32 v3, 16, v0
	v_lshrrev_b32_e32 v4, 24, v0
	v_lshrrev_b16 v5, 8, v0
	v_lshrrev_b32_e32 v6, 16, v1
	v_lshrrev_b16 v7, 8, v1
	v_lshrrev_b32_e32 v8, 16, v2
	v_lshrrev_b32_e32 v9, 24, v2
	v_lshrrev_b32_e32 v10, 24, v1
	v_lshrrev_b16 v11, 8, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u16 v5, v7, v5, v8
	v_mad_u16 v0, v1, v0, v9
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u16 v1, v10, v4, v2
	v_mad_u16 v2, v6, v3, v11
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b16 v3, 8, v5
	v_and_b32_e32 v0, 0xff, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b16 v1, 8, v1
	v_and_b32_e32 v2, 0xff, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_or_b32_e32 v0, v0, v3
	v_or_b32_e32 v1, v2, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_b32_e32 v0, 0xffff, v0
	v_lshlrev_b32_e32 v1, 16, v1
	s_delay_alu instid0(VALU_DEP_1)
	v_or_b32_e32 v0, v0, v1
	global_store_b32 v[12:13], v0, off
	s_setpc_b64 s[30:31]
.Lfunc_end3:
	.size	__clang_ocl_kern_imp_divide, .Lfunc_end3-__clang_ocl_kern_imp_divide
                                        ; -- End function
	.set __clang_ocl_kern_imp_divide.num_vgpr, 32
	.set __clang_ocl_kern_imp_divide.num_agpr, 0
	.set __clang_ocl_kern_imp_divide.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_divide.num_named_barrier, 0
	.set __clang_ocl_kern_imp_divide.private_seg_size, 0
	.set __clang_ocl_kern_imp_divide.uses_vcc, 1
	.set __clang_ocl_kern_imp_divide.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_divide.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_divide.has_recursion, 0
	.set __clang_ocl_kern_imp_divide.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 464
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	dots                    ; -- Begin function dots
	.globl	dots
	.p2align	8
	.type	dots,@function
dots:                                   ; @dots
; %bb.0:
	s_load_b64 s[0:1], s[0:1], 0x0
	v_lshlrev_b32_e32 v2, 2, v0
	s_wait_kmcnt 0x0
	global_load_b64 v[0:1], v2, s[0:1]
	s_load_b64 s[2:3], s[0:1], 0x4
	s_wait_loadcnt 0x0
	s_wait_kmcnt 0x0
	v_dot4_u32_u8 v1, v1, s3, 0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dot4_u32_u8 v0, v0, s2, v1
	v_dot4_u32_u8 v1, v0, v0, 1
	s_delay_alu instid0(VALU_DEP_1)
	v_mul_lo_u32 v0, v1, v0
	global_store_b32 v2, v0, s[0:1]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel dots
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 8
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 3
		.amdhsa_next_free_sgpr 4
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 1
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end4:
	.size	dots, .Lfunc_end4-dots
                                        ; -- End function
	.set dots.num_vgpr, 3
	.set dots.num_agpr, 0
	.set dots.numbered_sgpr, 4
	.set dots.num_named_barrier, 0
	.set dots.private_seg_size, 0
	.set dots.uses_vcc, 0
	.set dots.uses_flat_scratch, 0
	.set dots.has_dyn_sized_stack, 0
	.set dots.has_recursion, 0
	.set dots.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 100
; TotalNumSgprs: 4
; NumVgprs: 3
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 4
; NumVGPRsForWavesPerEU: 3
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_dots ; -- Begin function __clang_ocl_kern_imp_dots
	.globl	__clang_ocl_kern_imp_dots
	.p2align	2
	.type	__clang_ocl_kern_imp_dots,@function
__clang_ocl_kern_imp_dots:              ; @__clang_ocl_kern_imp_dots
; %bb.0:
	s_wait_loadcnt_dscnt 0x0
	s_wait_expcnt 0x0
	s_wait_samplecnt 0x0
	s_wait_bvhcnt 0x0
	s_wait_kmcnt 0x0
	v_and_b32_e32 v2, 0x3ff, v31
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b32_e32 v2, 2, v2
	v_add_co_u32 v2, vcc_lo, v0, v2
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v3, null, 0, v1, vcc_lo
	s_clause 0x1
	global_load_b64 v[4:5], v[2:3], off
	global_load_b64 v[0:1], v[0:1], off offset:4
	s_wait_loadcnt 0x0
	v_dot4_u32_u8 v1, v5, v1, 0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dot4_u32_u8 v0, v4, v0, v1
	v_dot4_u32_u8 v1, v0, v0, 1
	s_delay_alu instid0(VALU_DEP_1)
	v_mul_lo_u32 v0, v1, v0
	global_store_b32 v[2:3], v0, off
	s_setpc_b64 s[30:31]
.Lfunc_end5:
	.size	__clang_ocl_kern_imp_dots, .Lfunc_end5-__clang_ocl_kern_imp_dots
                                        ; -- End function
	.set __clang_ocl_kern_imp_dots.num_vgpr, 32
	.set __clang_ocl_kern_imp_dots.num_agpr, 0
	.set __clang_ocl_kern_imp_dots.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_dots.num_named_barrier, 0
	.set __clang_ocl_kern_imp_dots.private_seg_size, 0
	.set __clang_ocl_kern_imp_dots.uses_vcc, 1
	.set __clang_ocl_kern_imp_dots.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_dots.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_dots.has_recursion, 0
	.set __clang_ocl_kern_imp_dots.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 144
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 32
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.text
	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'int*'
        .value_kind:     global_buffer
      - .offset:         8
        .size:           4
        .type_name:      int
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 12
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           scan
    .private_segment_fixed_size: 0
    .sgpr_count:     9
    .sgpr_spill_count: 0
    .symbol:         scan.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     5
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'uchar4*'
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 16
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           divide
    .private_segment_fixed_size: 0
    .sgpr_count:     4
    .sgpr_spill_count: 0
    .symbol:         divide.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     21
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 8
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           dots
    .private_segment_fixed_size: 0
    .sgpr_count:     4
    .sgpr_spill_count: 0
    .symbol:         dots.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     3
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1201
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
