
k.o:	file format elf64-amdgpu

Disassembly of section .text:

0000000000000000 <scan>:
	s_load_b96 s[0:2], s[0:1], 0x0                             // 000000000000: F400A000 F8000000
	v_lshlrev_b32_e32 v1, 2, v0                                // 000000000008: 30020082
	s_wait_kmcnt 0x0                                           // 00000000000C: BFC70000
	global_load_b32 v1, v1, s[0:1]                             // 000000000010: EE050000 00000001 00000001
	s_wait_loadcnt 0x0                                         // 00000000001C: BFC00000
	v_mul_lo_u32 v1, v1, s2                                    // 000000000020: D72C0001 00000501
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000028: BF870091
	v_add_nc_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 00000000002C: 4A0202FA FF091101
	v_add_nc_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000034: 4A0202FA FE011201
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 00000000003C: BF870091
	v_mov_b32_e32 v2, v1                                       // 000000000040: 7E040301
	v_mov_b32_dpp v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000044: 7E0402FA FF00B102
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 00000000004C: BF870091
	v_max_i32_e32 v4, v1, v2                                   // 000000000050: 24080501
	v_mul_lo_u32 v1, v4, v4                                    // 000000000054: D72C0001 00020904
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)// 00000000005C: BF870131
	v_readfirstlane_b32 s2, v1                                 // 000000000060: 7E040501
	v_mov_b32_e32 v1, 0                                        // 000000000064: 7E020280
	s_wait_alu depctr_va_sdst(0)                               // 000000000068: BF88F19F
	v_readlane_b32 s3, v4, s2                                  // 00000000006C: D7600003 00000504
	s_mov_b32 m0, s2                                           // 000000000074: BEFD0002
	v_add3_u32 v0, v0, s3, 1                                   // 000000000078: D6550000 02040700
	s_ashr_i32 s3, s2, 31                                      // 000000000080: 86039F02
	s_wait_alu depctr_sa_sdst(0)                               // 000000000084: BF88FF9E
	s_lshl_b64 s[4:5], s[2:3], 2                               // 000000000088: 84848202
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)// 00000000008C: BF8700A9
	s_add_nc_u64 s[4:5], s[0:1], s[4:5]                        // 000000000090: A9840400
	v_lshlrev_b64_e32 v[2:3], 2, v[0:1]                        // 000000000094: 3E040082
	v_add_co_u32 v2, vcc_lo, s0, v2                            // 000000000098: D7006A02 00020400
	s_delay_alu instid0(VALU_DEP_1)                            // 0000000000A0: BF870001
	v_add_co_ci_u32_e64 v3, null, s1, v3, vcc_lo               // 0000000000A4: D5207C03 01AA0601
	global_load_b32 v0, v[2:3], off                            // 0000000000AC: EE05007C 00000000 00000002
	s_wait_loadcnt 0x0                                         // 0000000000B8: BFC00000
	v_add3_u32 v0, v4, s2, v0                                  // 0000000000BC: D6550000 04000504
	ds_swizzle_b32 v2, v0 offset:swizzle(SWAP,1)               // 0000000000C4: D8D4041F 02000000
	ds_swizzle_b32 v3, v0 offset:swizzle(QUAD_PERM,1,0,3,2)    // 0000000000CC: D8D480B1 03000000
	ds_swizzle_b32 v4, v0 offset:swizzle(BITMASK_PERM,"01pip") // 0000000000D4: D8D40907 04000000
	v_readfirstlane_b32 s6, v0                                 // 0000000000DC: 7E0C0500
	s_and_b32 s3, s6, 3                                        // 0000000000E0: 8B038306
	s_wait_alu depctr_sa_sdst(0)                               // 0000000000E4: BF88FF9E
	s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), s3             // 0000000000E8: B9030801
	s_wait_dscnt 0x0                                           // 0000000000EC: BFC60000
	v_add3_u32 v0, v3, v2, v4                                  // 0000000000F0: D6550000 04120503
	global_store_b32 v1, v0, s[4:5]                            // 0000000000F8: EE068004 00000000 00000001
	s_getreg_b32 s3, hwreg(HW_REG_WAVE_MODE, 0, 2)             // 000000000104: B8830801
	s_wait_alu depctr_sa_sdst(0)                               // 000000000108: BF88FF9E
	v_mov_b32_e32 v0, s3                                       // 00000000010C: 7E000203
	global_store_b32 v1, v0, s[0:1] offset:4                   // 000000000110: EE068000 00000000 00000401
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 00000000011C: BFB60001
	s_endpgm                                                   // 000000000120: BFB00000

0000000000000124 <__clang_ocl_kern_imp_scan>:
	s_wait_loadcnt_dscnt 0x0                                   // 000000000124: BFC80000
	s_wait_expcnt 0x0                                          // 000000000128: BFC40000
	s_wait_samplecnt 0x0                                       // 00000000012C: BFC20000
	s_wait_bvhcnt 0x0                                          // 000000000130: BFC30000
	s_wait_kmcnt 0x0                                           // 000000000134: BFC70000
	v_and_b32_e32 v5, 0x3ff, v31                               // 000000000138: 360A3EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000140: BF870091
	v_lshlrev_b32_e32 v3, 2, v5                                // 000000000144: 30060A82
	v_add_co_u32 v3, vcc_lo, v0, v3                            // 000000000148: D7006A03 00020700
	s_wait_alu depctr_va_vcc(0)                                // 000000000150: BF88FF9D
	v_add_co_ci_u32_e64 v4, null, 0, v1, vcc_lo                // 000000000154: D5207C04 01AA0280
	global_load_b32 v3, v[3:4], off                            // 00000000015C: EE05007C 00000003 00000003
	s_wait_loadcnt 0x0                                         // 000000000168: BFC00000
	v_mul_lo_u32 v2, v3, v2                                    // 00000000016C: D72C0002 00020503
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000174: BF870091
	v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 000000000178: 4A0404FA FF091102
	v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000180: 4A0404FA FE011202
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000188: BF870091
	v_mov_b32_e32 v3, v2                                       // 00000000018C: 7E060302
	v_mov_b32_dpp v3, v3 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000190: 7E0602FA FF00B103
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)// 000000000198: BF870121
	v_max_i32_e32 v4, v2, v3                                   // 00000000019C: 24080702
	v_mov_b32_e32 v3, 0                                        // 0000000001A0: 7E060280
	v_mul_lo_u32 v2, v4, v4                                    // 0000000001A4: D72C0002 00020904
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)// 0000000001AC: BF8700A1
	v_readfirstlane_b32 s0, v2                                 // 0000000001B0: 7E000502
	s_wait_alu depctr_va_sdst(0)                               // 0000000001B4: BF88F19F
	v_readlane_b32 s1, v4, s0                                  // 0000000001B8: D7600001 00000104
	s_mov_b32 m0, s0                                           // 0000000001C0: BEFD0000
	v_add3_u32 v2, v5, s1, 1                                   // 0000000001C4: D6550002 02040305
	s_ashr_i32 s1, s0, 31                                      // 0000000001CC: 86019F00
	s_wait_alu depctr_sa_sdst(0)                               // 0000000001D0: BF88FF9E
	s_lshl_b64 s[2:3], s[0:1], 2                               // 0000000001D4: 84828200
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 0000000001D8: BF870091
	v_lshlrev_b64_e32 v[2:3], 2, v[2:3]                        // 0000000001DC: 3E040482
	v_add_co_u32 v2, vcc_lo, v0, v2                            // 0000000001E0: D7006A02 00020500
	s_wait_alu depctr_va_vcc(0)                                // 0000000001E8: BF88FF9D
	s_delay_alu instid0(VALU_DEP_2)                            // 0000000001EC: BF870002
	v_add_co_ci_u32_e64 v3, null, v1, v3, vcc_lo               // 0000000001F0: D5207C03 01AA0701
	global_load_b32 v2, v[2:3], off                            // 0000000001F8: EE05007C 00000002 00000002
	s_wait_loadcnt 0x0                                         // 000000000204: BFC00000
	v_add3_u32 v2, v4, s0, v2                                  // 000000000208: D6550002 04080104
	ds_swizzle_b32 v4, v2 offset:swizzle(SWAP,1)               // 000000000210: D8D4041F 04000002
	ds_swizzle_b32 v5, v2 offset:swizzle(QUAD_PERM,1,0,3,2)    // 000000000218: D8D480B1 05000002
	ds_swizzle_b32 v6, v2 offset:swizzle(BITMASK_PERM,"01pip") // 000000000220: D8D40907 06000002
	v_readfirstlane_b32 s1, v2                                 // 000000000228: 7E020502
	s_wait_alu depctr_sa_sdst(0)                               // 00000000022C: BF88FF9E
	v_add_co_u32 v2, vcc_lo, v0, s2                            // 000000000230: D7006A02 00000500
	s_wait_alu depctr_va_vcc(0)                                // 000000000238: BF88FF9D
	v_add_co_ci_u32_e64 v3, null, s3, v1, vcc_lo               // 00000000023C: D5207C03 01AA0203
	s_and_b32 s1, s1, 3                                        // 000000000244: 8B018301
	s_wait_alu depctr_sa_sdst(0)                               // 000000000248: BF88FF9E
	s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), s1             // 00000000024C: B9010801
	s_wait_dscnt 0x0                                           // 000000000250: BFC60000
	v_add3_u32 v4, v5, v4, v6                                  // 000000000254: D6550004 041A0905
	global_store_b32 v[2:3], v4, off                           // 00000000025C: EE06807C 02000000 00000002
	s_getreg_b32 s1, hwreg(HW_REG_WAVE_MODE, 0, 2)             // 000000000268: B8810801
	s_wait_alu depctr_sa_sdst(0)                               // 00000000026C: BF88FF9E
	v_mov_b32_e32 v2, s1                                       // 000000000270: 7E040201
	global_store_b32 v[0:1], v2, off offset:4                  // 000000000274: EE06807C 01000000 00000400
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 000000000280: BFB60001
	s_wait_kmcnt 0x0                                           // 000000000284: BFC70000
	s_setpc_b64 s[30:31]                                       // 000000000288: BE80481E
	s_nop 0                                                    // 00000000028C: BF800000
	s_nop 0                                                    // 000000000290: BF800000
	s_nop 0                                                    // 000000000294: BF800000
	s_nop 0                                                    // 000000000298: BF800000
	s_nop 0                                                    // 00000000029C: BF800000
	s_nop 0                                                    // 0000000002A0: BF800000
	s_nop 0                                                    // 0000000002A4: BF800000
	s_nop 0                                                    // 0000000002A8: BF800000
	s_nop 0                                                    // 0000000002AC: BF800000
	s_nop 0                                                    // 0000000002B0: BF800000
	s_nop 0                                                    // 0000000002B4: BF800000
	s_nop 0                                                    // 0000000002B8: BF800000
	s_nop 0                                                    // 0000000002BC: BF800000
	s_nop 0                                                    // 0000000002C0: BF800000
	s_nop 0                                                    // 0000000002C4: BF800000
	s_nop 0                                                    // 0000000002C8: BF800000
	s_nop 0                                                    // 0000000002CC: BF800000
	s_nop 0                                                    // 0000000002D0: BF800000
	s_nop 0                                                    // 0000000002D4: BF800000
	s_nop 0                                                    // 0000000002D8: BF800000
	s_nop 0                                                    // 0000000002DC: BF800000
	s_nop 0                                                    // 0000000002E0: BF800000
	s_nop 0                                                    // 0000000002E4: BF800000
	s_nop 0                                                    // 0000000002E8: BF800000
	s_nop 0                                                    // 0000000002EC: BF800000
	s_nop 0                                                    // 0000000002F0: BF800000
	s_nop 0                                                    // 0000000002F4: BF800000
	s_nop 0                                                    // 0000000002F8: BF800000
	s_nop 0                                                    // 0000000002FC: BF800000

0000000000000300 <divide>:
	s_load_b128 s[0:3], s[0:1], 0x0                            // 000000000300: F4004000 F8000000
	v_lshlrev_b32_e32 v9, 4, v0                                // 000000000308: 30120084
	s_wait_kmcnt 0x0                                           // 00000000030C: BFC70000
	global_load_b128 v[1:4], v9, s[0:1]                        // 000000000310: EE05C000 00000001 00000009
	s_wait_loadcnt 0x0                                         // 00000000031C: BFC00000
	v_frexp_mant_f32_e32 v7, v1                                // 000000000320: 7E0E8101
	v_frexp_mant_f32_e32 v11, v4                               // 000000000324: 7E168104
	v_frexp_mant_f32_e32 v5, v2                                // 000000000328: 7E0A8102
	v_frexp_mant_f32_e32 v10, v3                               // 00000000032C: 7E148103
	v_frexp_exp_i32_f32_e32 v6, v1                             // 000000000330: 7E0C7F01
	v_rcp_f32_e32 v15, v7                                      // 000000000334: 7E1E5507
	v_rcp_f32_e32 v16, v11                                     // 000000000338: 7E20550B
	v_frexp_exp_i32_f32_e32 v8, v2                             // 00000000033C: 7E107F02
	v_frexp_exp_i32_f32_e32 v12, v3                            // 000000000340: 7E187F03
	v_frexp_exp_i32_f32_e32 v13, v4                            // 000000000344: 7E1A7F04
	v_rsq_f32_e32 v14, v1                                      // 000000000348: 7E1C5D01
	v_rcp_f32_e32 v17, v10                                     // 00000000034C: 7E22550A
	v_rcp_f32_e32 v18, v5                                      // 000000000350: 7E245505
	v_exp_f32_e32 v19, v2                                      // 000000000354: 7E264B02
	v_sub_nc_u32_e32 v20, v6, v8                               // 000000000358: 4C281106
	v_sub_nc_u32_e32 v8, v8, v12                               // 00000000035C: 4C101908
	v_sub_nc_u32_e32 v12, v12, v13                             // 000000000360: 4C181B0C
	v_dual_mul_f32 v11, v11, v15 :: v_dual_mul_f32 v10, v10, v16// 000000000364: C8C61F0B 0B0A210A
	v_sub_nc_u32_e32 v6, v13, v6                               // 00000000036C: 4C0C0D0D
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_1)// 000000000370: BF870297
	v_mul_f32_e32 v5, v5, v17                                  // 000000000374: 100A2305
	v_mul_f32_e32 v13, v14, v19                                // 000000000378: 101A270E
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)// 00000000037C: BF8701B6
	v_mul_f32_e32 v7, v7, v18                                  // 000000000380: 100E2507
	v_ldexp_f32 v10, v10, v12                                  // 000000000384: D71C000A 0002190A
	v_ldexp_f32 v6, v11, v6                                    // 00000000038C: D71C0006 00020D0B
	v_ldexp_f32 v11, v7, v20                                   // 000000000394: D71C000B 00022907
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)// 00000000039C: BF870223
	v_dual_add_f32 v7, v10, v13 :: v_dual_lshlrev_b32 v10, 2, v0// 0000000003A0: C9221B0A 070A0082
	v_ldexp_f32 v5, v5, v8                                     // 0000000003A8: D71C0005 00021105
	v_add_f32_e32 v8, v6, v13                                  // 0000000003B0: 06101B06
	s_delay_alu instid0(VALU_DEP_2)                            // 0000000003B4: BF870002
	v_add_f32_e32 v6, v5, v13                                  // 0000000003B8: 060C1B05
	v_add_f32_e32 v5, v11, v13                                 // 0000000003BC: 060A1B0B
	s_clause 0x1                                               // 0000000003C0: BF850001
	global_store_b128 v9, v[1:4], s[0:1] offset:1024           // 0000000003C4: EE074000 00800000 00040009
	global_store_b128 v9, v[5:8], s[0:1]                       // 0000000003D0: EE074000 02800000 00000009
	global_load_b96 v[0:2], v10, s[2:3] offset:4               // 0000000003DC: EE058002 00000000 0000040A
	s_wait_loadcnt 0x0                                         // 0000000003E8: BFC00000
	v_lshrrev_b32_e32 v3, 16, v0                               // 0000000003EC: 32060090
	v_lshrrev_b32_e32 v4, 24, v0                               // 0000000003F0: 32080098
	v_lshrrev_b16 v5, 8, v0                                    // 0000000003F4: D7390005 00020088
	v_lshrrev_b32_e32 v6, 16, v1                               // 0000000003FC: 320C0290
	v_lshrrev_b16 v7, 8, v1                                    // 000000000400: D7390007 00020288
	v_lshrrev_b32_e32 v8, 16, v2                               // 000000000408: 32100490
	v_lshrrev_b32_e32 v9, 24, v2                               // 00000000040C: 32120498
	v_lshrrev_b32_e32 v11, 24, v1                              // 000000000410: 32160298
	v_lshrrev_b16 v12, 8, v2                                   // 000000000414: D739000C 00020488
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 00000000041C: BF870214
	v_mad_u16 v5, v7, v5, v8                                   // 000000000420: D6410005 04220B07
	v_mad_u16 v0, v1, v0, v9                                   // 000000000428: D6410000 04260101
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000430: BF870214
	v_mad_u16 v1, v11, v4, v2                                  // 000000000434: D6410001 040A090B
	v_mad_u16 v2, v6, v3, v12                                  // 00000000043C: D6410002 04320706
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000444: BF870214
	v_lshlrev_b16 v3, 8, v5                                    // 000000000448: D7380003 00020A88
	v_and_b32_e32 v0, 0xff, v0                                 // 000000000450: 360000FF 000000FF
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000458: BF870214
	v_lshlrev_b16 v1, 8, v1                                    // 00000000045C: D7380001 00020288
	v_and_b32_e32 v2, 0xff, v2                                 // 000000000464: 360404FF 000000FF
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)// 00000000046C: BF870113
	v_or_b32_e32 v0, v0, v3                                    // 000000000470: 38000700
	v_or_b32_e32 v1, v2, v1                                    // 000000000474: 38020302
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)// 000000000478: BF870112
	v_and_b32_e32 v0, 0xffff, v0                               // 00000000047C: 360000FF 0000FFFF
	v_lshlrev_b32_e32 v1, 16, v1                               // 000000000484: 30020290
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000488: BF870001
	v_or_b32_e32 v0, v0, v1                                    // 00000000048C: 38000300
	global_store_b32 v10, v0, s[2:3]                           // 000000000490: EE068002 00000000 0000000A
	s_endpgm                                                   // 00000000049C: BFB00000

00000000000004a0 <__clang_ocl_kern_imp_divide>:
	s_wait_loadcnt_dscnt 0x0                                   // 0000000004A0: BFC80000
	s_wait_expcnt 0x0                                          // 0000000004A4: BFC40000
	s_wait_samplecnt 0x0                                       // 0000000004A8: BFC20000
	s_wait_bvhcnt 0x0                                          // 0000000004AC: BFC30000
	s_wait_kmcnt 0x0                                           // 0000000004B0: BFC70000
	v_and_b32_e32 v8, 0x3ff, v31                               // 0000000004B4: 36103EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 0000000004BC: BF870091
	v_lshlrev_b32_e32 v4, 4, v8                                // 0000000004C0: 30081084
	v_add_co_u32 v0, vcc_lo, v0, v4                            // 0000000004C4: D7006A00 00020900
	s_wait_alu depctr_va_vcc(0)                                // 0000000004CC: BF88FF9D
	v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo                // 0000000004D0: D5207C01 01AA0280
	global_load_b128 v[4:7], v[0:1], off                       // 0000000004D8: EE05C07C 00000004 00000000
	s_wait_loadcnt 0x0                                         // 0000000004E4: BFC00000
	v_frexp_mant_f32_e32 v9, v5                                // 0000000004E8: 7E128105
	v_frexp_mant_f32_e32 v11, v4                               // 0000000004EC: 7E168104
	v_frexp_mant_f32_e32 v13, v6                               // 0000000004F0: 7E1A8106
	v_frexp_mant_f32_e32 v14, v7                               // 0000000004F4: 7E1C8107
	v_frexp_exp_i32_f32_e32 v10, v4                            // 0000000004F8: 7E147F04
	v_rcp_f32_e32 v21, v9                                      // 0000000004FC: 7E2A5509
	v_rcp_f32_e32 v18, v11                                     // 000000000500: 7E24550B
	v_rcp_f32_e32 v20, v13                                     // 000000000504: 7E28550D
	v_rcp_f32_e32 v19, v14                                     // 000000000508: 7E26550E
	v_frexp_exp_i32_f32_e32 v12, v5                            // 00000000050C: 7E187F05
	v_frexp_exp_i32_f32_e32 v15, v6                            // 000000000510: 7E1E7F06
	v_frexp_exp_i32_f32_e32 v16, v7                            // 000000000514: 7E207F07
	v_rsq_f32_e32 v17, v4                                      // 000000000518: 7E225D04
	v_exp_f32_e32 v22, v5                                      // 00000000051C: 7E2C4B05
	v_sub_nc_u32_e32 v23, v10, v12                             // 000000000520: 4C2E190A
	v_sub_nc_u32_e32 v12, v12, v15                             // 000000000524: 4C181F0C
	v_sub_nc_u32_e32 v10, v16, v10                             // 000000000528: 4C141510
	v_dual_mul_f32 v14, v14, v18 :: v_dual_mul_f32 v11, v11, v21// 00000000052C: C8C6250E 0E0A2B0B
	v_mul_f32_e32 v9, v9, v20                                  // 000000000534: 10122909
	v_sub_nc_u32_e32 v15, v15, v16                             // 000000000538: 4C1E210F
	v_mul_f32_e32 v13, v13, v19                                // 00000000053C: 101A270D
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(TRANS32_DEP_1)// 000000000540: BF870294
	v_ldexp_f32 v10, v14, v10                                  // 000000000544: D71C000A 0002150E
	v_mul_f32_e32 v16, v17, v22                                // 00000000054C: 10202D11
	v_ldexp_f32 v9, v9, v12                                    // 000000000550: D71C0009 00021909
	v_ldexp_f32 v12, v11, v23                                  // 000000000558: D71C000C 00022F0B
	v_lshlrev_b32_e32 v14, 2, v8                               // 000000000560: 301C1082
	v_ldexp_f32 v13, v13, v15                                  // 000000000564: D71C000D 00021F0D
	v_add_f32_e32 v11, v10, v16                                // 00000000056C: 0616210A
	v_add_f32_e32 v9, v9, v16                                  // 000000000570: 06122109
	v_add_f32_e32 v8, v12, v16                                 // 000000000574: 0610210C
	v_add_co_u32 v12, vcc_lo, v2, v14                          // 000000000578: D7006A0C 00021D02
	v_add_f32_e32 v10, v13, v16                                // 000000000580: 0614210D
	s_wait_alu depctr_va_vcc(0)                                // 000000000584: BF88FF9D
	v_add_co_ci_u32_e64 v13, null, 0, v3, vcc_lo               // 000000000588: D5207C0D 01AA0680
	s_clause 0x1                                               // 000000000590: BF850001
	global_store_b128 v[0:1], v[4:7], off offset:1024          // 000000000594: EE07407C 02000000 00040000
	global_store_b128 v[0:1], v[8:11], off                     // 0000000005A0: EE07407C 04000000 00000000
	global_load_b96 v[0:2], v[12:13], off offset:4             // 0000000005AC: EE05807C 00000000 0000040C
	s_wait_loadcnt 0x0                                         // 0000000005B8: BFC00000
	v_lshrrev_b32_e32 v3, 16, v0                               // 0000000005BC: 32060090
	v_lshrrev_b32_e32 v4, 24, v0                               // 0000000005C0: 32080098
	v_lshrrev_b16 v5, 8, v0                                    // 0000000005C4: D7390005 00020088
	v_lshrrev_b32_e32 v6, 16, v1                               // 0000000005CC: 320C0290
	v_lshrrev_b16 v7, 8, v1                                    // 0000000005D0: D7390007 00020288
	v_lshrrev_b32_e32 v8, 16, v2                               // 0000000005D8: 32100490
	v_lshrrev_b32_e32 v9, 24, v2                               // 0000000005DC: 32120498
	v_lshrrev_b32_e32 v10, 24, v1                              // 0000000005E0: 32140298
	v_lshrrev_b16 v11, 8, v2                                   // 0000000005E4: D739000B 00020488
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 0000000005EC: BF870214
	v_mad_u16 v5, v7, v5, v8                                   // 0000000005F0: D6410005 04220B07
	v_mad_u16 v0, v1, v0, v9                                   // 0000000005F8: D6410000 04260101
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000600: BF870214
	v_mad_u16 v1, v10, v4, v2                                  // 000000000604: D6410001 040A090A
	v_mad_u16 v2, v6, v3, v11                                  // 00000000060C: D6410002 042E0706
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000614: BF870214
	v_lshlrev_b16 v3, 8, v5                                    // 000000000618: D7380003 00020A88
	v_and_b32_e32 v0, 0xff, v0                                 // 000000000620: 360000FF 000000FF
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000628: BF870214
	v_lshlrev_b16 v1, 8, v1                                    // 00000000062C: D7380001 00020288
	v_and_b32_e32 v2, 0xff, v2                                 // 000000000634: 360404FF 000000FF
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)// 00000000063C: BF870113
	v_or_b32_e32 v0, v0, v3                                    // 000000000640: 38000700
	v_or_b32_e32 v1, v2, v1                                    // 000000000644: 38020302
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)// 000000000648: BF870112
	v_and_b32_e32 v0, 0xffff, v0                               // 00000000064C: 360000FF 0000FFFF
	v_lshlrev_b32_e32 v1, 16, v1                               // 000000000654: 30020290
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000658: BF870001
	v_or_b32_e32 v0, v0, v1                                    // 00000000065C: 38000300
	global_store_b32 v[12:13], v0, off                         // 000000000660: EE06807C 00000000 0000000C
	s_setpc_b64 s[30:31]                                       // 00000000066C: BE80481E
	s_nop 0                                                    // 000000000670: BF800000
	s_nop 0                                                    // 000000000674: BF800000
	s_nop 0                                                    // 000000000678: BF800000
	s_nop 0                                                    // 00000000067C: BF800000
	s_nop 0                                                    // 000000000680: BF800000
	s_nop 0                                                    // 000000000684: BF800000
	s_nop 0                                                    // 000000000688: BF800000
	s_nop 0                                                    // 00000000068C: BF800000
	s_nop 0                                                    // 000000000690: BF800000
	s_nop 0                                                    // 000000000694: BF800000
	s_nop 0                                                    // 000000000698: BF800000
	s_nop 0                                                    // 00000000069C: BF800000
	s_nop 0                                                    // 0000000006A0: BF800000
	s_nop 0                                                    // 0000000006A4: BF800000
	s_nop 0                                                    // 0000000006A8: BF800000
	s_nop 0                                                    // 0000000006AC: BF800000
	s_nop 0                                                    // 0000000006B0: BF800000
	s_nop 0                                                    // 0000000006B4: BF800000
	s_nop 0                                                    // 0000000006B8: BF800000
	s_nop 0                                                    // 0000000006BC: BF800000
	s_nop 0                                                    // 0000000006C0: BF800000
	s_nop 0                                                    // 0000000006C4: BF800000
	s_nop 0                                                    // 0000000006C8: BF800000
	s_nop 0                                                    // 0000000006CC: BF800000
	s_nop 0                                                    // 0000000006D0: BF800000
	s_nop 0                                                    // 0000000006D4: BF800000
	s_nop 0                                                    // 0000000006D8: BF800000
	s_nop 0                                                    // 0000000006DC: BF800000
	s_nop 0                                                    // 0000000006E0: BF800000
	s_nop 0                                                    // 0000000006E4: BF800000
	s_nop 0                                                    // 0000000006E8: BF800000
	s_nop 0                                                    // 0000000006EC: BF800000
	s_nop 0                                                    // 0000000006F0: BF800000
	s_nop 0                                                    // 0000000006F4: BF800000
	s_nop 0                                                    // 0000000006F8: BF800000
	s_nop 0                                                    // 0000000006FC: BF800000

0000000000000700 <dots>:
	s_load_b64 s[0:1], s[0:1], 0x0                             // 000000000700: F4002000 F8000000
	v_lshlrev_b32_e32 v2, 2, v0                                // 000000000708: 30040082
	s_wait_kmcnt 0x0                                           // 00000000070C: BFC70000
	global_load_b64 v[0:1], v2, s[0:1]                         // 000000000710: EE054000 00000000 00000002
	s_load_b64 s[2:3], s[0:1], 0x4                             // 00000000071C: F4002080 F8000004
	s_wait_loadcnt 0x0                                         // 000000000724: BFC00000
	s_wait_kmcnt 0x0                                           // 000000000728: BFC70000
	v_dot4_u32_u8 v1, v1, s3, 0                                // 00000000072C: CC174001 1A000701
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000734: BF870091
	v_dot4_u32_u8 v0, v0, s2, v1                               // 000000000738: CC174000 1C040500
	v_dot4_u32_u8 v1, v0, v0, 1                                // 000000000740: CC174001 1A060100
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000748: BF870001
	v_mul_lo_u32 v0, v1, v0                                    // 00000000074C: D72C0000 00020101
	global_store_b32 v2, v0, s[0:1]                            // 000000000754: EE068000 00000000 00000002
	s_endpgm                                                   // 000000000760: BFB00000

0000000000000764 <__clang_ocl_kern_imp_dots>:
	s_wait_loadcnt_dscnt 0x0                                   // 000000000764: BFC80000
	s_wait_expcnt 0x0                                          // 000000000768: BFC40000
	s_wait_samplecnt 0x0                                       // 00000000076C: BFC20000
	s_wait_bvhcnt 0x0                                          // 000000000770: BFC30000
	s_wait_kmcnt 0x0                                           // 000000000774: BFC70000
	v_and_b32_e32 v2, 0x3ff, v31                               // 000000000778: 36043EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000780: BF870091
	v_lshlrev_b32_e32 v2, 2, v2                                // 000000000784: 30040482
	v_add_co_u32 v2, vcc_lo, v0, v2                            // 000000000788: D7006A02 00020500
	s_wait_alu depctr_va_vcc(0)                                // 000000000790: BF88FF9D
	v_add_co_ci_u32_e64 v3, null, 0, v1, vcc_lo                // 000000000794: D5207C03 01AA0280
	s_clause 0x1                                               // 00000000079C: BF850001
	global_load_b64 v[4:5], v[2:3], off                        // 0000000007A0: EE05407C 00000004 00000002
	global_load_b64 v[0:1], v[0:1], off offset:4               // 0000000007AC: EE05407C 00000000 00000400
	s_wait_loadcnt 0x0                                         // 0000000007B8: BFC00000
	v_dot4_u32_u8 v1, v5, v1, 0                                // 0000000007BC: CC174001 1A020305
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 0000000007C4: BF870091
	v_dot4_u32_u8 v0, v4, v0, v1                               // 0000000007C8: CC174000 1C060104
	v_dot4_u32_u8 v1, v0, v0, 1                                // 0000000007D0: CC174001 1A060100
	s_delay_alu instid0(VALU_DEP_1)                            // 0000000007D8: BF870001
	v_mul_lo_u32 v0, v1, v0                                    // 0000000007DC: D72C0000 00020101
	global_store_b32 v[2:3], v0, off                           // 0000000007E4: EE06807C 00000000 00000002
	s_setpc_b64 s[30:31]                                       // 0000000007F0: BE80481E
	s_code_end                                                 // 0000000007F4: BF9F0000
	s_code_end                                                 // 0000000007F8: BF9F0000
	s_code_end                                                 // 0000000007FC: BF9F0000
	s_code_end                                                 // 000000000800: BF9F0000
	s_code_end                                                 // 000000000804: BF9F0000
	s_code_end                                                 // 000000000808: BF9F0000
	s_code_end                                                 // 00000000080C: BF9F0000
	s_code_end                                                 // 000000000810: BF9F0000
	s_code_end                                                 // 000000000814: BF9F0000
	s_code_end                                                 // 000000000818: BF9F0000
	s_code_end                                                 // 00000000081C: BF9F0000
	s_code_end                                                 // 000000000820: BF9F0000
	s_code_end                                                 // 000000000824: BF9F0000
	s_code_end                                                 // 000000000828: BF9F0000
	s_code_end                                                 // 00000000082C: BF9F0000
	s_code_end                                                 // 000000000830: BF9F0000
	s_code_end                                                 // 000000000834: BF9F0000
	s_code_end                                                 // 000000000838: BF9F0000
	s_code_end                                                 // 00000000083C: BF9F0000
	s_code_end                                                 // 000000000840: BF9F0000
	s_code_end                                                 // 000000000844: BF9F0000
	s_code_end                                                 // 000000000848: BF9F0000
	s_code_end                                                 // 00000000084C: BF9F0000
	s_code_end                                                 // 000000000850: BF9F0000
	s_code_end                                                 // 000000000854: BF9F0000
	s_code_end                                                 // 000000000858: BF9F0000
	s_code_end                                                 // 00000000085C: BF9F0000
	s_code_end                                                 // 000000000860: BF9F0000
	s_code_end                                                 // 000000000864: BF9F0000
	s_code_end                                                 // 000000000868: BF9F0000
	s_code_end                                                 // 00000000086C: BF9F0000
	s_code_end                                                 // 000000000870: BF9F0000
	s_code_end                                                 // 000000000874: BF9F0000
	s_code_end                                                 // 000000000878: BF9F0000
	s_code_end                                                 // 00000000087C: BF9F0000
	s_code_end                                                 // 000000000880: BF9F0000
	s_code_end                                                 // 000000000884: BF9F0000
	s_code_end                                                 // 000000000888: BF9F0000
	s_code_end                                                 // 00000000088C: BF9F0000
	s_code_end                                                 // 000000000890: BF9F0000
	s_code_end                                                 // 000000000894: BF9F0000
	s_code_end                                                 // 000000000898: BF9F0000
	s_code_end                                                 // 00000000089C: BF9F0000
	s_code_end                                                 // 0000000008A0: BF9F0000
	s_code_end                                                 // 0000000008A4: BF9F0000
	s_code_end                                                 // 0000000008A8: BF9F0000
	s_code_end                                                 // 0000000008AC: BF9F0000
	s_code_end                                                 // 0000000008B0: BF9F0000
	s_code_end                                                 // 0000000008B4: BF9F0000
	s_code_end                                                 // 0000000008B8: BF9F0000
	s_code_end                                                 // 0000000008BC: BF9F0000
	s_code_end                                                 // 0000000008C0: BF9F0000
	s_code_end                                                 // 0000000008C4: BF9F0000
	s_code_end                                                 // 0000000008C8: BF9F0000
	s_code_end                                                 // 0000000008CC: BF9F0000
	s_code_end                                                 // 0000000008D0: BF9F0000
	s_code_end                                                 // 0000000008D4: BF9F0000
	s_code_end                                                 // 0000000008D8: BF9F0000
	s_code_end                                                 // 0000000008DC: BF9F0000
	s_code_end                                                 // 0000000008E0: BF9F0000
	s_code_end                                                 // 0000000008E4: BF9F0000
	s_code_end                                                 // 0000000008E8: BF9F0000
	s_code_end                                                 // 0000000008EC: BF9F0000
	s_code_end                                                 // 0000000008F0: BF9F0000
	s_code_end                                                 // 0000000008F4: BF9F0000
	s_code_end                                                 // 0000000008F8: BF9F0000
	s_code_end                                                 // 0000000008FC: BF9F0000
	s_code_end                                                 // 000000000900: BF9F0000
	s_code_end                                                 // 000000000904: BF9F0000
	s_code_end                                                 // 000000000908: BF9F0000
	s_code_end                                                 // 00000000090C: BF9F0000
	s_code_end                                                 // 000000000910: BF9F0000
	s_code_end                                                 // 000000000914: BF9F0000
	s_code_end                                                 // 000000000918: BF9F0000
	s_code_end                                                 // 00000000091C: BF9F0000
	s_code_end                                                 // 000000000920: BF9F0000
	s_code_end                                                 // 000000000924: BF9F0000
	s_code_end                                                 // 000000000928: BF9F0000
	s_code_end                                                 // 00000000092C: BF9F0000
	s_code_end                                                 // 000000000930: BF9F0000
	s_code_end                                                 // 000000000934: BF9F0000
	s_code_end                                                 // 000000000938: BF9F0000
	s_code_end                                                 // 00000000093C: BF9F0000
	s_code_end                                                 // 000000000940: BF9F0000
	s_code_end                                                 // 000000000944: BF9F0000
	s_code_end                                                 // 000000000948: BF9F0000
	s_code_end                                                 // 00000000094C: BF9F0000
	s_code_end                                                 // 000000000950: BF9F0000
	s_code_end                                                 // 000000000954: BF9F0000
	s_code_end                                                 // 000000000958: BF9F0000
	s_code_end                                                 // 00000000095C: BF9F0000
	s_code_end                                                 // 000000000960: BF9F0000
	s_code_end                                                 // 000000000964: BF9F0000
	s_code_end                                                 // 000000000968: BF9F0000
	s_code_end                                                 // 00000000096C: BF9F0000
	s_code_end                                                 // 000000000970: BF9F0000
	s_code_end                                                 // 000000000974: BF9F0000
	s_code_end                                                 // 000000000978: BF9F0000
	s_code_end                                                 // 00000000097C: BF9F0000
