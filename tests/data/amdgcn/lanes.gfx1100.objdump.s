
k.o:	file format elf64-amdgpu

Disassembly of section .text:

0000000000000000 <scan>:
	s_load_b64 s[2:3], s[0:1], null                            // 000000000000: F4040080 F8000000
	v_lshlrev_b32_e32 v1, 2, v0                                // 000000000008: 30020082
	s_load_b32 s0, s[0:1], 0x8                                 // 00000000000C: F4000000 F8000008
	s_waitcnt lgkmcnt(0)                                       // 000000000014: BF89FC07
	global_load_b32 v1, v1, s[2:3]                             // 000000000018: DC520000 01020001
	s_waitcnt vmcnt(0)                                         // 000000000020: BF8903F7
	v_mul_lo_u32 v1, v1, s0                                    // 000000000024: D72C0001 00000101
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 00000000002C: BF870091
	v_add_nc_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 000000000030: 4A0202FA FF091101
	v_add_nc_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000038: 4A0202FA FE011201
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000040: BF870091
	v_mov_b32_e32 v2, v1                                       // 000000000044: 7E040301
	v_mov_b32_dpp v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000048: 7E0402FA FF00B102
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000050: BF870091
	v_max_i32_e32 v4, v1, v2                                   // 000000000054: 24080501
	v_mul_lo_u32 v1, v4, v4                                    // 000000000058: D72C0001 00020904
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)// 000000000060: BF870121
	v_readfirstlane_b32 s0, v1                                 // 000000000064: 7E000501
	v_mov_b32_e32 v1, 0                                        // 000000000068: 7E020280
	v_readlane_b32 s1, v4, s0                                  // 00000000006C: D7600001 00000104
	s_mov_b32 m0, s0                                           // 000000000074: BEFD0000
	v_add3_u32 v0, v0, s1, 1                                   // 000000000078: D6550000 02040300
	s_ashr_i32 s1, s0, 31                                      // 000000000080: 86019F00
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)// 000000000084: BF870499
	s_lshl_b64 s[4:5], s[0:1], 2                               // 000000000088: 84848200
	s_add_u32 s4, s2, s4                                       // 00000000008C: 80040402
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)// 000000000090: BF8700A1
	v_lshlrev_b64 v[2:3], 2, v[0:1]                            // 000000000094: D73C0002 00020082
	s_addc_u32 s5, s3, s5                                      // 00000000009C: 82050503
	v_add_co_u32 v2, vcc_lo, s2, v2                            // 0000000000A0: D7006A02 00020402
	s_delay_alu instid0(VALU_DEP_1)                            // 0000000000A8: BF870001
	v_add_co_ci_u32_e64 v3, null, s3, v3, vcc_lo               // 0000000000AC: D5207C03 01AA0603
	global_load_b32 v0, v[2:3], off                            // 0000000000B4: DC520000 007C0002
	s_waitcnt vmcnt(0)                                         // 0000000000BC: BF8903F7
	v_add3_u32 v0, v4, s0, v0                                  // 0000000000C0: D6550000 04000104
	ds_swizzle_b32 v2, v0 offset:swizzle(SWAP,1)               // 0000000000C8: D8D4041F 02000000
	ds_swizzle_b32 v3, v0 offset:swizzle(QUAD_PERM,1,0,3,2)    // 0000000000D0: D8D480B1 03000000
	ds_swizzle_b32 v4, v0 offset:swizzle(BITMASK_PERM,"01pip") // 0000000000D8: D8D40907 04000000
	v_readfirstlane_b32 s1, v0                                 // 0000000000E0: 7E020500
	s_and_b32 s1, s1, 3                                        // 0000000000E4: 8B018301
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_4) | instid1(SALU_CYCLE_1)// 0000000000E8: BF8704D9
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s1                  // 0000000000EC: B9010801
	s_waitcnt lgkmcnt(0)                                       // 0000000000F0: BF89FC07
	v_add3_u32 v0, v3, v2, v4                                  // 0000000000F4: D6550000 04120503
	global_store_b32 v1, v0, s[4:5]                            // 0000000000FC: DC6A0000 00040001
	s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 2)                  // 000000000104: B8810801
	v_mov_b32_e32 v0, s1                                       // 000000000108: 7E000201
	global_store_b32 v1, v0, s[2:3] offset:4                   // 00000000010C: DC6A0004 00020001
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 000000000114: BFB60001
	s_endpgm                                                   // 000000000118: BFB00000

000000000000011c <__clang_ocl_kern_imp_scan>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 00000000011C: BF890000
	v_and_b32_e32 v5, 0x3ff, v31                               // 000000000120: 360A3EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000128: BF870091
	v_lshlrev_b32_e32 v3, 2, v5                                // 00000000012C: 30060A82
	v_add_co_u32 v3, vcc_lo, v0, v3                            // 000000000130: D7006A03 00020700
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)// 000000000138: BF8700C1
	v_add_co_ci_u32_e64 v4, null, 0, v1, vcc_lo                // 00000000013C: D5207C04 01AA0280
	global_load_b32 v3, v[3:4], off                            // 000000000144: DC520000 037C0003
	s_waitcnt vmcnt(0)                                         // 00000000014C: BF8903F7
	v_mul_lo_u32 v2, v3, v2                                    // 000000000150: D72C0002 00020503
	v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 000000000158: 4A0404FA FF091102
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000160: BF870091
	v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000164: 4A0404FA FE011202
	v_mov_b32_e32 v3, v2                                       // 00000000016C: 7E060302
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000170: BF870091
	v_mov_b32_dpp v3, v3 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000174: 7E0602FA FF00B103
	v_max_i32_e32 v4, v2, v3                                   // 00000000017C: 24080702
	v_mov_b32_e32 v3, 0                                        // 000000000180: 7E060280
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000184: BF870092
	v_mul_lo_u32 v2, v4, v4                                    // 000000000188: D72C0002 00020904
	v_readfirstlane_b32 s0, v2                                 // 000000000190: 7E000502
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(SALU_CYCLE_1)// 000000000194: BF8704C1
	v_readlane_b32 s1, v4, s0                                  // 000000000198: D7600001 00000104
	s_mov_b32 m0, s0                                           // 0000000001A0: BEFD0000
	v_add3_u32 v2, v5, s1, 1                                   // 0000000001A4: D6550002 02040305
	s_ashr_i32 s1, s0, 31                                      // 0000000001AC: 86019F00
	s_lshl_b64 s[2:3], s[0:1], 2                               // 0000000001B0: 84828200
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 0000000001B4: BF870091
	v_lshlrev_b64 v[2:3], 2, v[2:3]                            // 0000000001B8: D73C0002 00020482
	v_add_co_u32 v2, vcc_lo, v0, v2                            // 0000000001C0: D7006A02 00020500
	s_delay_alu instid0(VALU_DEP_1)                            // 0000000001C8: BF870001
	v_add_co_ci_u32_e64 v3, null, v1, v3, vcc_lo               // 0000000001CC: D5207C03 01AA0701
	global_load_b32 v2, v[2:3], off                            // 0000000001D4: DC520000 027C0002
	s_waitcnt vmcnt(0)                                         // 0000000001DC: BF8903F7
	v_add3_u32 v2, v4, s0, v2                                  // 0000000001E0: D6550002 04080104
	ds_swizzle_b32 v4, v2 offset:swizzle(SWAP,1)               // 0000000001E8: D8D4041F 04000002
	ds_swizzle_b32 v5, v2 offset:swizzle(QUAD_PERM,1,0,3,2)    // 0000000001F0: D8D480B1 05000002
	ds_swizzle_b32 v6, v2 offset:swizzle(BITMASK_PERM,"01pip") // 0000000001F8: D8D40907 06000002
	v_readfirstlane_b32 s1, v2                                 // 000000000200: 7E020502
	v_add_co_u32 v2, vcc_lo, v0, s2                            // 000000000204: D7006A02 00000500
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)// 00000000020C: BF8704A1
	v_add_co_ci_u32_e64 v3, null, s3, v1, vcc_lo               // 000000000210: D5207C03 01AA0203
	s_and_b32 s1, s1, 3                                        // 000000000218: 8B018301
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s1                  // 00000000021C: B9010801
	s_waitcnt lgkmcnt(0)                                       // 000000000220: BF89FC07
	v_add3_u32 v4, v5, v4, v6                                  // 000000000224: D6550004 041A0905
	global_store_b32 v[2:3], v4, off                           // 00000000022C: DC6A0000 007C0402
	s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 2)                  // 000000000234: B8810801
	s_delay_alu instid0(SALU_CYCLE_1)                          // 000000000238: BF870009
	v_mov_b32_e32 v2, s1                                       // 00000000023C: 7E040201
	global_store_b32 v[0:1], v2, off offset:4                  // 000000000240: DC6A0004 007C0200
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 000000000248: BFB60001
	s_waitcnt lgkmcnt(0)                                       // 00000000024C: BF89FC07
	s_setpc_b64 s[30:31]                                       // 000000000250: BE80481E
	s_nop 0                                                    // 000000000254: BF800000
	s_nop 0                                                    // 000000000258: BF800000
	s_nop 0                                                    // 00000000025C: BF800000
	s_nop 0                                                    // 000000000260: BF800000
	s_nop 0                                                    // 000000000264: BF800000
	s_nop 0                                                    // 000000000268: BF800000
	s_nop 0                                                    // 00000000026C: BF800000
	s_nop 0                                                    // 000000000270: BF800000
	s_nop 0                                                    // 000000000274: BF800000
	s_nop 0                                                    // 000000000278: BF800000
	s_nop 0                                                    // 00000000027C: BF800000
	s_nop 0                                                    // 000000000280: BF800000
	s_nop 0                                                    // 000000000284: BF800000
	s_nop 0                                                    // 000000000288: BF800000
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
	s_load_b128 s[0:3], s[0:1], null                           // 000000000300: F4080000 F8000000
	v_lshlrev_b32_e32 v9, 4, v0                                // 000000000308: 30120084
	s_waitcnt lgkmcnt(0)                                       // 00000000030C: BF89FC07
	global_load_b128 v[1:4], v9, s[0:1]                        // 000000000310: DC5E0000 01000009
	s_waitcnt vmcnt(0)                                         // 000000000318: BF8903F7
	v_frexp_mant_f32_e32 v7, v1                                // 00000000031C: 7E0E8101
	v_frexp_mant_f32_e32 v11, v4                               // 000000000320: 7E168104
	v_frexp_mant_f32_e32 v5, v2                                // 000000000324: 7E0A8102
	v_frexp_mant_f32_e32 v10, v3                               // 000000000328: 7E148103
	v_frexp_exp_i32_f32_e32 v6, v1                             // 00000000032C: 7E0C7F01
	v_rcp_f32_e32 v15, v7                                      // 000000000330: 7E1E5507
	v_rcp_f32_e32 v16, v11                                     // 000000000334: 7E20550B
	v_frexp_exp_i32_f32_e32 v8, v2                             // 000000000338: 7E107F02
	v_frexp_exp_i32_f32_e32 v12, v3                            // 00000000033C: 7E187F03
	v_frexp_exp_i32_f32_e32 v13, v4                            // 000000000340: 7E1A7F04
	v_rsq_f32_e32 v14, v1                                      // 000000000344: 7E1C5D01
	v_rcp_f32_e32 v17, v10                                     // 000000000348: 7E22550A
	v_rcp_f32_e32 v18, v5                                      // 00000000034C: 7E245505
	v_exp_f32_e32 v19, v2                                      // 000000000350: 7E264B02
	v_sub_nc_u32_e32 v20, v6, v8                               // 000000000354: 4C281106
	v_sub_nc_u32_e32 v8, v8, v12                               // 000000000358: 4C101908
	v_sub_nc_u32_e32 v12, v12, v13                             // 00000000035C: 4C181B0C
	v_dual_mul_f32 v11, v11, v15 :: v_dual_mul_f32 v10, v10, v16// 000000000360: C8C61F0B 0B0A210A
	v_sub_nc_u32_e32 v6, v13, v6                               // 000000000368: 4C0C0D0D
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_1)// 00000000036C: BF870297
	v_mul_f32_e32 v5, v5, v17                                  // 000000000370: 100A2305
	v_mul_f32_e32 v13, v14, v19                                // 000000000374: 101A270E
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)// 000000000378: BF8701B6
	v_mul_f32_e32 v7, v7, v18                                  // 00000000037C: 100E2507
	v_ldexp_f32 v10, v10, v12                                  // 000000000380: D71C000A 0002190A
	v_ldexp_f32 v6, v11, v6                                    // 000000000388: D71C0006 00020D0B
	v_ldexp_f32 v11, v7, v20                                   // 000000000390: D71C000B 00022907
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)// 000000000398: BF870223
	v_dual_add_f32 v7, v10, v13 :: v_dual_lshlrev_b32 v10, 2, v0// 00000000039C: C9221B0A 070A0082
	v_ldexp_f32 v5, v5, v8                                     // 0000000003A4: D71C0005 00021105
	v_add_f32_e32 v8, v6, v13                                  // 0000000003AC: 06101B06
	s_delay_alu instid0(VALU_DEP_2)                            // 0000000003B0: BF870002
	v_add_f32_e32 v6, v5, v13                                  // 0000000003B4: 060C1B05
	v_add_f32_e32 v5, v11, v13                                 // 0000000003B8: 060A1B0B
	s_clause 0x1                                               // 0000000003BC: BF850001
	global_store_b128 v9, v[1:4], s[0:1] offset:1024           // 0000000003C0: DC760400 00000109
	global_store_b128 v9, v[5:8], s[0:1]                       // 0000000003C8: DC760000 00000509
	global_load_b96 v[0:2], v10, s[2:3] offset:4               // 0000000003D0: DC5A0004 0002000A
	s_waitcnt vmcnt(0)                                         // 0000000003D8: BF8903F7
	v_lshrrev_b16 v3.l, 8, v0.l                                // 0000000003DC: D7390003 00020088
	v_lshrrev_b32_e32 v5, 24, v0                               // 0000000003E4: 320A0098
	v_lshrrev_b32_e32 v6, 24, v1                               // 0000000003E8: 320C0298
	v_lshrrev_b16 v3.h, 8, v2.l op_sel:[0,0,1]                 // 0000000003EC: D7394003 00020488
	v_lshrrev_b32_e32 v7, 24, v2                               // 0000000003F4: 320E0498
	v_lshrrev_b16 v4.l, 8, v1.l                                // 0000000003F8: D7390004 00020288
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000400: BF870214
	v_mad_u16 v2.l, v6.l, v5.l, v2.l                           // 000000000404: D6410002 040A0B06
	v_mad_u16 v0.h, v1.h, v0.h, v3.h op_sel:[1,1,1,1]          // 00000000040C: D6417800 040E0101
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000414: BF870214
	v_mad_u16 v0.l, v1.l, v0.l, v7.l                           // 000000000418: D6410000 041E0101
	v_mad_u16 v1.l, v4.l, v3.l, v2.h op_sel:[0,0,1,0]          // 000000000420: D6412001 040A0704
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000428: BF870214
	v_lshlrev_b16 v1.h, 8, v2.l op_sel:[0,0,1]                 // 00000000042C: D7384001 00020488
	v_and_b16 v0.h, 0xff, v0.h op_sel:[0,1,1]                  // 000000000434: D7625000 000200FF 000000FF
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000440: BF870214
	v_and_b16 v0.l, 0xff, v0.l                                 // 000000000444: D7620000 000200FF 000000FF
	v_lshlrev_b16 v1.l, 8, v1.l                                // 000000000450: D7380001 00020288
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)// 000000000458: BF870113
	v_or_b16 v0.h, v0.h, v1.h op_sel:[1,1,1]                   // 00000000045C: D7635800 00020300
	v_or_b16 v0.l, v0.l, v1.l                                  // 000000000464: D7630000 00020300
	global_store_b32 v10, v0, s[2:3]                           // 00000000046C: DC6A0000 0002000A
	s_endpgm                                                   // 000000000474: BFB00000

0000000000000478 <__clang_ocl_kern_imp_divide>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000478: BF890000
	v_and_b32_e32 v8, 0x3ff, v31                               // 00000000047C: 36103EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000484: BF870091
	v_lshlrev_b32_e32 v4, 4, v8                                // 000000000488: 30081084
	v_add_co_u32 v0, vcc_lo, v0, v4                            // 00000000048C: D7006A00 00020900
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000494: BF870001
	v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo                // 000000000498: D5207C01 01AA0280
	global_load_b128 v[4:7], v[0:1], off                       // 0000000004A0: DC5E0000 047C0000
	s_waitcnt vmcnt(0)                                         // 0000000004A8: BF8903F7
	v_frexp_mant_f32_e32 v9, v5                                // 0000000004AC: 7E128105
	v_frexp_mant_f32_e32 v11, v4                               // 0000000004B0: 7E168104
	v_frexp_mant_f32_e32 v13, v6                               // 0000000004B4: 7E1A8106
	v_frexp_mant_f32_e32 v14, v7                               // 0000000004B8: 7E1C8107
	v_frexp_exp_i32_f32_e32 v10, v4                            // 0000000004BC: 7E147F04
	v_rcp_f32_e32 v21, v9                                      // 0000000004C0: 7E2A5509
	v_rcp_f32_e32 v18, v11                                     // 0000000004C4: 7E24550B
	v_rcp_f32_e32 v20, v13                                     // 0000000004C8: 7E28550D
	v_rcp_f32_e32 v19, v14                                     // 0000000004CC: 7E26550E
	v_frexp_exp_i32_f32_e32 v12, v5                            // 0000000004D0: 7E187F05
	v_frexp_exp_i32_f32_e32 v15, v6                            // 0000000004D4: 7E1E7F06
	v_frexp_exp_i32_f32_e32 v16, v7                            // 0000000004D8: 7E207F07
	v_rsq_f32_e32 v17, v4                                      // 0000000004DC: 7E225D04
	v_exp_f32_e32 v22, v5                                      // 0000000004E0: 7E2C4B05
	v_sub_nc_u32_e32 v23, v10, v12                             // 0000000004E4: 4C2E190A
	v_sub_nc_u32_e32 v12, v12, v15                             // 0000000004E8: 4C181F0C
	v_sub_nc_u32_e32 v10, v16, v10                             // 0000000004EC: 4C141510
	v_dual_mul_f32 v14, v14, v18 :: v_dual_mul_f32 v11, v11, v21// 0000000004F0: C8C6250E 0E0A2B0B
	v_mul_f32_e32 v9, v9, v20                                  // 0000000004F8: 10122909
	v_sub_nc_u32_e32 v15, v15, v16                             // 0000000004FC: 4C1E210F
	v_mul_f32_e32 v13, v13, v19                                // 000000000500: 101A270D
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(TRANS32_DEP_1)// 000000000504: BF870294
	v_ldexp_f32 v10, v14, v10                                  // 000000000508: D71C000A 0002150E
	v_mul_f32_e32 v16, v17, v22                                // 000000000510: 10202D11
	v_ldexp_f32 v9, v9, v12                                    // 000000000514: D71C0009 00021909
	v_ldexp_f32 v12, v11, v23                                  // 00000000051C: D71C000C 00022F0B
	v_lshlrev_b32_e32 v14, 2, v8                               // 000000000524: 301C1082
	v_ldexp_f32 v13, v13, v15                                  // 000000000528: D71C000D 00021F0D
	v_add_f32_e32 v11, v10, v16                                // 000000000530: 0616210A
	v_add_f32_e32 v9, v9, v16                                  // 000000000534: 06122109
	v_add_f32_e32 v8, v12, v16                                 // 000000000538: 0610210C
	v_add_co_u32 v12, vcc_lo, v2, v14                          // 00000000053C: D7006A0C 00021D02
	v_add_f32_e32 v10, v13, v16                                // 000000000544: 0614210D
	v_add_co_ci_u32_e64 v13, null, 0, v3, vcc_lo               // 000000000548: D5207C0D 01AA0680
	s_clause 0x1                                               // 000000000550: BF850001
	global_store_b128 v[0:1], v[4:7], off offset:1024          // 000000000554: DC760400 007C0400
	global_store_b128 v[0:1], v[8:11], off                     // 00000000055C: DC760000 007C0800
	global_load_b96 v[0:2], v[12:13], off offset:4             // 000000000564: DC5A0004 007C000C
	s_waitcnt vmcnt(0)                                         // 00000000056C: BF8903F7
	v_lshrrev_b16 v3.l, 8, v0.l                                // 000000000570: D7390003 00020088
	v_lshrrev_b32_e32 v5, 24, v0                               // 000000000578: 320A0098
	v_lshrrev_b32_e32 v6, 24, v1                               // 00000000057C: 320C0298
	v_lshrrev_b16 v3.h, 8, v2.l op_sel:[0,0,1]                 // 000000000580: D7394003 00020488
	v_lshrrev_b32_e32 v7, 24, v2                               // 000000000588: 320E0498
	v_lshrrev_b16 v4.l, 8, v1.l                                // 00000000058C: D7390004 00020288
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 000000000594: BF870214
	v_mad_u16 v2.l, v6.l, v5.l, v2.l                           // 000000000598: D6410002 040A0B06
	v_mad_u16 v0.h, v1.h, v0.h, v3.h op_sel:[1,1,1,1]          // 0000000005A0: D6417800 040E0101
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 0000000005A8: BF870214
	v_mad_u16 v0.l, v1.l, v0.l, v7.l                           // 0000000005AC: D6410000 041E0101
	v_mad_u16 v1.l, v4.l, v3.l, v2.h op_sel:[0,0,1,0]          // 0000000005B4: D6412001 040A0704
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 0000000005BC: BF870214
	v_lshlrev_b16 v1.h, 8, v2.l op_sel:[0,0,1]                 // 0000000005C0: D7384001 00020488
	v_and_b16 v0.h, 0xff, v0.h op_sel:[0,1,1]                  // 0000000005C8: D7625000 000200FF 000000FF
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)// 0000000005D4: BF870214
	v_and_b16 v0.l, 0xff, v0.l                                 // 0000000005D8: D7620000 000200FF 000000FF
	v_lshlrev_b16 v1.l, 8, v1.l                                // 0000000005E4: D7380001 00020288
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)// 0000000005EC: BF870113
	v_or_b16 v0.h, v0.h, v1.h op_sel:[1,1,1]                   // 0000000005F0: D7635800 00020300
	v_or_b16 v0.l, v0.l, v1.l                                  // 0000000005F8: D7630000 00020300
	global_store_b32 v[12:13], v0, off                         // 000000000600: DC6A0000 007C000C
	s_setpc_b64 s[30:31]                                       // 000000000608: BE80481E
	s_nop 0                                                    // 00000000060C: BF800000
	s_nop 0                                                    // 000000000610: BF800000
	s_nop 0                                                    // 000000000614: BF800000
	s_nop 0                                                    // 000000000618: BF800000
	s_nop 0                                                    // 00000000061C: BF800000
	s_nop 0                                                    // 000000000620: BF800000
	s_nop 0                                                    // 000000000624: BF800000
	s_nop 0                                                    // 000000000628: BF800000
	s_nop 0                                                    // 00000000062C: BF800000
	s_nop 0                                                    // 000000000630: BF800000
	s_nop 0                                                    // 000000000634: BF800000
	s_nop 0                                                    // 000000000638: BF800000
	s_nop 0                                                    // 00000000063C: BF800000
	s_nop 0                                                    // 000000000640: BF800000
	s_nop 0                                                    // 000000000644: BF800000
	s_nop 0                                                    // 000000000648: BF800000
	s_nop 0                                                    // 00000000064C: BF800000
	s_nop 0                                                    // 000000000650: BF800000
	s_nop 0                                                    // 000000000654: BF800000
	s_nop 0                                                    // 000000000658: BF800000
	s_nop 0                                                    // 00000000065C: BF800000
	s_nop 0                                                    // 000000000660: BF800000
	s_nop 0                                                    // 000000000664: BF800000
	s_nop 0                                                    // 000000000668: BF800000
	s_nop 0                                                    // 00000000066C: BF800000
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
	s_load_b64 s[0:1], s[0:1], null                            // 000000000700: F4040000 F8000000
	v_lshlrev_b32_e32 v2, 2, v0                                // 000000000708: 30040082
	s_waitcnt lgkmcnt(0)                                       // 00000000070C: BF89FC07
	global_load_b64 v[0:1], v2, s[0:1]                         // 000000000710: DC560000 00000002
	s_load_b64 s[2:3], s[0:1], 0x4                             // 000000000718: F4040080 F8000004
	s_waitcnt vmcnt(0) lgkmcnt(0)                              // 000000000720: BF890007
	v_dot4_u32_u8 v1, v1, s3, 0                                // 000000000724: CC174001 1A000701
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 00000000072C: BF870091
	v_dot4_u32_u8 v0, v0, s2, v1                               // 000000000730: CC174000 1C040500
	v_dot4_u32_u8 v1, v0, v0, 1                                // 000000000738: CC174001 1A060100
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000740: BF870001
	v_mul_lo_u32 v0, v1, v0                                    // 000000000744: D72C0000 00020101
	global_store_b32 v2, v0, s[0:1]                            // 00000000074C: DC6A0000 00000002
	s_endpgm                                                   // 000000000754: BFB00000

0000000000000758 <__clang_ocl_kern_imp_dots>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000758: BF890000
	v_and_b32_e32 v2, 0x3ff, v31                               // 00000000075C: 36043EFF 000003FF
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 000000000764: BF870091
	v_lshlrev_b32_e32 v2, 2, v2                                // 000000000768: 30040482
	v_add_co_u32 v2, vcc_lo, v0, v2                            // 00000000076C: D7006A02 00020500
	s_delay_alu instid0(VALU_DEP_1)                            // 000000000774: BF870001
	v_add_co_ci_u32_e64 v3, null, 0, v1, vcc_lo                // 000000000778: D5207C03 01AA0280
	s_clause 0x1                                               // 000000000780: BF850001
	global_load_b64 v[4:5], v[2:3], off                        // 000000000784: DC560000 047C0002
	global_load_b64 v[0:1], v[0:1], off offset:4               // 00000000078C: DC560004 007C0000
	s_waitcnt vmcnt(0)                                         // 000000000794: BF8903F7
	v_dot4_u32_u8 v1, v5, v1, 0                                // 000000000798: CC174001 1A020305
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)// 0000000007A0: BF870091
	v_dot4_u32_u8 v0, v4, v0, v1                               // 0000000007A4: CC174000 1C060104
	v_dot4_u32_u8 v1, v0, v0, 1                                // 0000000007AC: CC174001 1A060100
	s_delay_alu instid0(VALU_DEP_1)                            // 0000000007B4: BF870001
	v_mul_lo_u32 v0, v1, v0                                    // 0000000007B8: D72C0000 00020101
	global_store_b32 v[2:3], v0, off                           // 0000000007C0: DC6A0000 007C0002
	s_setpc_b64 s[30:31]                                       // 0000000007C8: BE80481E
	s_code_end                                                 // 0000000007CC: BF9F0000
	s_code_end                                                 // 0000000007D0: BF9F0000
	s_code_end                                                 // 0000000007D4: BF9F0000
	s_code_end                                                 // 0000000007D8: BF9F0000
	s_code_end                                                 // 0000000007DC: BF9F0000
	s_code_end                                                 // 0000000007E0: BF9F0000
	s_code_end                                                 // 0000000007E4: BF9F0000
	s_code_end                                                 // 0000000007E8: BF9F0000
	s_code_end                                                 // 0000000007EC: BF9F0000
	s_code_end                                                 // 0000000007F0: BF9F0000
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
