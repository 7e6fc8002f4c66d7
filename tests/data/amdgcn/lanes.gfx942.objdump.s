
k.o:	file format elf64-amdgpu

Disassembly of section .text:

0000000000000000 <scan>:
	s_load_dwordx2 s[2:3], s[0:1], 0x0                         // 000000000000: C0060080 00000000
	s_load_dword s4, s[0:1], 0x8                               // 000000000008: C0020100 00000008
	v_lshlrev_b32_e32 v1, 2, v0                                // 000000000010: 24020082
	s_waitcnt lgkmcnt(0)                                       // 000000000014: BF8CC07F
	global_load_dword v2, v1, s[2:3]                           // 000000000018: DC508000 02020001
	v_mov_b32_e32 v1, 0                                        // 000000000020: 7E020280
	s_waitcnt vmcnt(0)                                         // 000000000024: BF8C0F70
	v_mul_lo_u32 v2, v2, s4                                    // 000000000028: D2850002 00000902
	s_nop 1                                                    // 000000000030: BF800001
	v_add_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 000000000034: 680404FA FF091102
	s_nop 1                                                    // 00000000003C: BF800001
	v_add_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000040: 680404FA FE011202
	v_mov_b32_e32 v3, v2                                       // 000000000048: 7E060302
	s_nop 1                                                    // 00000000004C: BF800001
	v_mov_b32_dpp v3, v3 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000050: 7E0602FA FF00B103
	v_max_i32_e32 v4, v2, v3                                   // 000000000058: 1A080702
	v_mul_lo_u32 v2, v4, v4                                    // 00000000005C: D2850002 00020904
	s_nop 0                                                    // 000000000064: BF800000
	v_readfirstlane_b32 s0, v2                                 // 000000000068: 7E000502
	s_mov_b32 m0, s0                                           // 00000000006C: BEFC0000
	s_nop 2                                                    // 000000000070: BF800002
	v_readlane_b32 s1, v4, s0                                  // 000000000074: D2890001 00000104
	s_nop 1                                                    // 00000000007C: BF800001
	v_add3_u32 v0, v0, s1, 1                                   // 000000000080: D1FF0000 02040300
	v_lshl_add_u64 v[2:3], v[0:1], 2, s[2:3]                   // 000000000088: D2080002 00090500
	global_load_dword v0, v[2:3], off                          // 000000000090: DC508000 007F0002
	s_ashr_i32 s1, s0, 31                                      // 000000000098: 90019F00
	s_lshl_b64 s[4:5], s[0:1], 2                               // 00000000009C: 8E848200
	s_add_u32 s4, s2, s4                                       // 0000000000A0: 80040402
	s_addc_u32 s5, s3, s5                                      // 0000000000A4: 82050503
	s_waitcnt vmcnt(0)                                         // 0000000000A8: BF8C0F70
	v_add3_u32 v0, v4, s0, v0                                  // 0000000000AC: D1FF0000 04000104
	ds_swizzle_b32 v2, v0 offset:swizzle(SWAP,1)               // 0000000000B4: D87A041F 02000000
	ds_swizzle_b32 v3, v0 offset:swizzle(QUAD_PERM,1,0,3,2)    // 0000000000BC: D87A80B1 03000000
	ds_swizzle_b32 v4, v0 offset:swizzle(BITMASK_PERM,"01pip") // 0000000000C4: D87A0907 04000000
	v_readfirstlane_b32 s1, v0                                 // 0000000000CC: 7E020500
	s_and_b32 s1, s1, 3                                        // 0000000000D0: 86018301
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s1                  // 0000000000D4: B9010801
	s_waitcnt lgkmcnt(0)                                       // 0000000000D8: BF8CC07F
	v_add3_u32 v0, v3, v2, v4                                  // 0000000000DC: D1FF0000 04120503
	global_store_dword v1, v0, s[4:5]                          // 0000000000E4: DC708000 00040001
	s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 2)                  // 0000000000EC: B8810801
	v_mov_b32_e32 v0, s1                                       // 0000000000F0: 7E000201
	global_store_dword v1, v0, s[2:3] offset:4                 // 0000000000F4: DC708004 00020001
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 0000000000FC: BF900001
	s_endpgm                                                   // 000000000100: BF810000

0000000000000104 <__clang_ocl_kern_imp_scan>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000104: BF8C0000
	v_and_b32_e32 v3, 0x3ff, v31                               // 000000000108: 26063EFF 000003FF
	v_lshlrev_b32_e32 v4, 2, v3                                // 000000000110: 24080682
	v_mov_b32_e32 v5, 0                                        // 000000000114: 7E0A0280
	v_lshl_add_u64 v[6:7], v[0:1], 0, v[4:5]                   // 000000000118: D2080006 04110100
	global_load_dword v4, v[6:7], off                          // 000000000120: DC508000 047F0006
	s_waitcnt vmcnt(0)                                         // 000000000128: BF8C0F70
	v_mul_lo_u32 v2, v4, v2                                    // 00000000012C: D2850002 00020504
	s_nop 1                                                    // 000000000134: BF800001
	v_add_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1// 000000000138: 680404FA FF091102
	s_nop 1                                                    // 000000000140: BF800001
	v_add_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xe// 000000000144: 680404FA FE011202
	v_mov_b32_e32 v4, v2                                       // 00000000014C: 7E080302
	s_nop 1                                                    // 000000000150: BF800001
	v_mov_b32_dpp v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf// 000000000154: 7E0802FA FF00B104
	v_max_i32_e32 v6, v2, v4                                   // 00000000015C: 1A0C0902
	v_mul_lo_u32 v2, v6, v6                                    // 000000000160: D2850002 00020D06
	s_nop 0                                                    // 000000000168: BF800000
	v_readfirstlane_b32 s0, v2                                 // 00000000016C: 7E000502
	s_mov_b32 m0, s0                                           // 000000000170: BEFC0000
	s_nop 2                                                    // 000000000174: BF800002
	v_readlane_b32 s1, v6, s0                                  // 000000000178: D2890001 00000106
	s_nop 1                                                    // 000000000180: BF800001
	v_add3_u32 v4, v3, s1, 1                                   // 000000000184: D1FF0004 02040303
	v_lshl_add_u64 v[2:3], v[4:5], 2, v[0:1]                   // 00000000018C: D2080002 04010504
	global_load_dword v2, v[2:3], off                          // 000000000194: DC508000 027F0002
	s_ashr_i32 s1, s0, 31                                      // 00000000019C: 90019F00
	s_waitcnt vmcnt(0)                                         // 0000000001A0: BF8C0F70
	v_add3_u32 v4, v6, s0, v2                                  // 0000000001A4: D1FF0004 04080106
	ds_swizzle_b32 v5, v4 offset:swizzle(SWAP,1)               // 0000000001AC: D87A041F 05000004
	ds_swizzle_b32 v6, v4 offset:swizzle(QUAD_PERM,1,0,3,2)    // 0000000001B4: D87A80B1 06000004
	ds_swizzle_b32 v7, v4 offset:swizzle(BITMASK_PERM,"01pip") // 0000000001BC: D87A0907 07000004
	v_lshl_add_u64 v[2:3], s[0:1], 2, v[0:1]                   // 0000000001C4: D2080002 04010400
	v_readfirstlane_b32 s1, v4                                 // 0000000001CC: 7E020504
	s_and_b32 s1, s1, 3                                        // 0000000001D0: 86018301
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s1                  // 0000000001D4: B9010801
	s_waitcnt lgkmcnt(0)                                       // 0000000001D8: BF8CC07F
	v_add3_u32 v4, v6, v5, v7                                  // 0000000001DC: D1FF0004 041E0B06
	global_store_dword v[2:3], v4, off                         // 0000000001E4: DC708000 007F0402
	s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 2)                  // 0000000001EC: B8810801
	v_mov_b32_e32 v2, s1                                       // 0000000001F0: 7E040201
	global_store_dword v[0:1], v2, off offset:4                // 0000000001F4: DC708004 007F0200
	s_sendmsg sendmsg(MSG_INTERRUPT)                           // 0000000001FC: BF900001
	s_waitcnt vmcnt(0) lgkmcnt(0)                              // 000000000200: BF8C0070
	s_setpc_b64 s[30:31]                                       // 000000000204: BE801D1E
	s_nop 0                                                    // 000000000208: BF800000
	s_nop 0                                                    // 00000000020C: BF800000
	s_nop 0                                                    // 000000000210: BF800000
	s_nop 0                                                    // 000000000214: BF800000
	s_nop 0                                                    // 000000000218: BF800000
	s_nop 0                                                    // 00000000021C: BF800000
	s_nop 0                                                    // 000000000220: BF800000
	s_nop 0                                                    // 000000000224: BF800000
	s_nop 0                                                    // 000000000228: BF800000
	s_nop 0                                                    // 00000000022C: BF800000
	s_nop 0                                                    // 000000000230: BF800000
	s_nop 0                                                    // 000000000234: BF800000
	s_nop 0                                                    // 000000000238: BF800000
	s_nop 0                                                    // 00000000023C: BF800000
	s_nop 0                                                    // 000000000240: BF800000
	s_nop 0                                                    // 000000000244: BF800000
	s_nop 0                                                    // 000000000248: BF800000
	s_nop 0                                                    // 00000000024C: BF800000
	s_nop 0                                                    // 000000000250: BF800000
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
	s_load_dwordx4 s[0:3], s[0:1], 0x0                         // 000000000300: C00A0000 00000000
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000000308: 240C0084
	v_lshlrev_b32_e32 v7, 2, v0                                // 00000000030C: 240E0082
	s_waitcnt lgkmcnt(0)                                       // 000000000310: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[0:1]                     // 000000000314: DC5C8000 02000006
	s_waitcnt vmcnt(0)                                         // 00000000031C: BF8C0F70
	global_store_dwordx4 v6, v[2:5], s[0:1] offset:1024        // 000000000320: DC7C8400 00000206
	v_frexp_mant_f32_e32 v1, v3                                // 000000000328: 7E026903
	v_frexp_exp_i32_f32_e32 v0, v2                             // 00000000032C: 7E006702
	v_frexp_mant_f32_e32 v8, v2                                // 000000000330: 7E106902
	v_frexp_exp_i32_f32_e32 v9, v3                             // 000000000334: 7E126703
	v_frexp_mant_f32_e32 v10, v4                               // 000000000338: 7E146904
	v_frexp_exp_i32_f32_e32 v4, v4                             // 00000000033C: 7E086704
	v_frexp_mant_f32_e32 v11, v5                               // 000000000340: 7E166905
	v_frexp_exp_i32_f32_e32 v5, v5                             // 000000000344: 7E0A6705
	v_rsq_f32_e32 v2, v2                                       // 000000000348: 7E044902
	v_exp_f32_e32 v3, v3                                       // 00000000034C: 7E064103
	v_rcp_f32_e32 v12, v1                                      // 000000000350: 7E184501
	v_sub_u32_e32 v13, v0, v9                                  // 000000000354: 6A1A1300
	v_rcp_f32_e32 v14, v10                                     // 000000000358: 7E1C450A
	v_sub_u32_e32 v9, v9, v4                                   // 00000000035C: 6A120909
	v_rcp_f32_e32 v15, v11                                     // 000000000360: 7E1E450B
	v_sub_u32_e32 v16, v4, v5                                  // 000000000364: 6A200B04
	v_rcp_f32_e32 v4, v8                                       // 000000000368: 7E084508
	v_sub_u32_e32 v17, v5, v0                                  // 00000000036C: 6A220105
	v_mul_f32_e32 v0, v2, v3                                   // 000000000370: 0A000702
	v_mul_f32_e32 v2, v8, v12                                  // 000000000374: 0A041908
	v_mul_f32_e32 v1, v1, v14                                  // 000000000378: 0A021D01
	v_mul_f32_e32 v3, v10, v15                                 // 00000000037C: 0A061F0A
	v_mul_f32_e32 v8, v11, v4                                  // 000000000380: 0A10090B
	v_ldexp_f32 v4, v2, v13                                    // 000000000384: D2880004 00021B02
	v_ldexp_f32 v5, v1, v9                                     // 00000000038C: D2880005 00021301
	v_ldexp_f32 v2, v3, v16                                    // 000000000394: D2880002 00022103
	v_ldexp_f32 v3, v8, v17                                    // 00000000039C: D2880003 00022308
	v_pk_add_f32 v[2:3], v[2:3], v[0:1] op_sel_hi:[1,0]        // 0000000003A4: D3B24002 08020102
	v_pk_add_f32 v[0:1], v[4:5], v[0:1] op_sel_hi:[1,0]        // 0000000003AC: D3B24000 08020104
	global_store_dwordx4 v6, v[0:3], s[0:1]                    // 0000000003B4: DC7C8000 00000006
	global_load_dwordx3 v[0:2], v7, s[2:3] offset:4            // 0000000003BC: DC588004 00020007
	s_waitcnt vmcnt(0)                                         // 0000000003C4: BF8C0F70
	v_lshrrev_b32_e32 v4, 24, v0                               // 0000000003C8: 20080098
	v_lshrrev_b16_e32 v5, 8, v0                                // 0000000003CC: 560A0088
	v_lshrrev_b32_e32 v8, 24, v1                               // 0000000003D0: 20100298
	v_lshrrev_b16_e32 v9, 8, v1                                // 0000000003D4: 56120288
	v_lshrrev_b32_e32 v11, 24, v2                              // 0000000003D8: 20160498
	v_lshrrev_b32_e32 v12, 16, v2                              // 0000000003DC: 20180490
	v_lshrrev_b32_e32 v3, 16, v0                               // 0000000003E0: 20060090
	v_lshrrev_b32_e32 v6, 16, v1                               // 0000000003E4: 200C0290
	v_lshrrev_b16_e32 v10, 8, v2                               // 0000000003E8: 56140488
	v_mad_legacy_u16 v5, v9, v5, v12                           // 0000000003EC: D1EB0005 04320B09
	v_mad_legacy_u16 v0, v1, v0, v11                           // 0000000003F4: D1EB0000 042E0101
	v_mad_legacy_u16 v1, v8, v4, v2                            // 0000000003FC: D1EB0001 040A0908
	v_mad_legacy_u16 v2, v6, v3, v10                           // 000000000404: D1EB0002 042A0706
	v_lshlrev_b16_e32 v3, 8, v5                                // 00000000040C: 54060A88
	v_lshlrev_b16_e32 v1, 8, v1                                // 000000000410: 54020288
	v_or_b32_sdwa v0, v0, v3 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD// 000000000414: 280006F9 06000600
	v_or_b32_sdwa v1, v2, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD// 00000000041C: 280202F9 06000502
	s_nop 0                                                    // 000000000424: BF800000
	v_or_b32_sdwa v0, v0, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD// 000000000428: 280002F9 06040600
	global_store_dword v7, v0, s[2:3]                          // 000000000430: DC708000 00020007
	s_endpgm                                                   // 000000000438: BF810000

000000000000043c <__clang_ocl_kern_imp_divide>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 00000000043C: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 000000000440: 26183EFF 000003FF
	v_lshlrev_b32_e32 v8, 4, v12                               // 000000000448: 24101884
	v_mov_b32_e32 v9, 0                                        // 00000000044C: 7E120280
	v_lshl_add_u64 v[10:11], v[0:1], 0, v[8:9]                 // 000000000450: D208000A 04210100
	global_load_dwordx4 v[4:7], v[10:11], off                  // 000000000458: DC5C8000 047F000A
	v_lshlrev_b32_e32 v8, 2, v12                               // 000000000460: 24101882
	v_lshl_add_u64 v[8:9], v[2:3], 0, v[8:9]                   // 000000000464: D2080008 04210102
	s_waitcnt vmcnt(0)                                         // 00000000046C: BF8C0F70
	v_frexp_mant_f32_e32 v1, v5                                // 000000000470: 7E026905
	v_frexp_mant_f32_e32 v2, v4                                // 000000000474: 7E046904
	v_frexp_mant_f32_e32 v12, v6                               // 000000000478: 7E186906
	v_frexp_mant_f32_e32 v13, v7                               // 00000000047C: 7E1A6907
	v_rcp_f32_e32 v14, v1                                      // 000000000480: 7E1C4501
	v_rcp_f32_e32 v16, v12                                     // 000000000484: 7E20450C
	v_rcp_f32_e32 v17, v13                                     // 000000000488: 7E22450D
	v_rcp_f32_e32 v18, v2                                      // 00000000048C: 7E244502
	global_store_dwordx4 v[10:11], v[4:7], off offset:1024     // 000000000490: DC7C8400 007F040A
	v_frexp_exp_i32_f32_e32 v0, v4                             // 000000000498: 7E006704
	v_frexp_exp_i32_f32_e32 v3, v5                             // 00000000049C: 7E066705
	v_rsq_f32_e32 v4, v4                                       // 0000000004A0: 7E084904
	v_exp_f32_e32 v5, v5                                       // 0000000004A4: 7E0A4105
	v_frexp_exp_i32_f32_e32 v6, v6                             // 0000000004A8: 7E0C6706
	v_frexp_exp_i32_f32_e32 v7, v7                             // 0000000004AC: 7E0E6707
	v_sub_u32_e32 v15, v0, v3                                  // 0000000004B0: 6A1E0700
	v_sub_u32_e32 v3, v3, v6                                   // 0000000004B4: 6A060D03
	v_sub_u32_e32 v6, v6, v7                                   // 0000000004B8: 6A0C0F06
	v_sub_u32_e32 v7, v7, v0                                   // 0000000004BC: 6A0E0107
	v_mul_f32_e32 v2, v2, v14                                  // 0000000004C0: 0A041D02
	v_mul_f32_e32 v1, v1, v16                                  // 0000000004C4: 0A022101
	v_mul_f32_e32 v12, v12, v17                                // 0000000004C8: 0A18230C
	v_mul_f32_e32 v13, v13, v18                                // 0000000004CC: 0A1A250D
	v_mul_f32_e32 v0, v4, v5                                   // 0000000004D0: 0A000B04
	v_ldexp_f32 v4, v2, v15                                    // 0000000004D4: D2880004 00021F02
	v_ldexp_f32 v5, v1, v3                                     // 0000000004DC: D2880005 00020701
	v_ldexp_f32 v2, v12, v6                                    // 0000000004E4: D2880002 00020D0C
	v_ldexp_f32 v3, v13, v7                                    // 0000000004EC: D2880003 00020F0D
	v_pk_add_f32 v[2:3], v[2:3], v[0:1] op_sel_hi:[1,0]        // 0000000004F4: D3B24002 08020102
	v_pk_add_f32 v[0:1], v[4:5], v[0:1] op_sel_hi:[1,0]        // 0000000004FC: D3B24000 08020104
	global_store_dwordx4 v[10:11], v[0:3], off                 // 000000000504: DC7C8000 007F000A
	global_load_dwordx3 v[0:2], v[8:9], off offset:4           // 00000000050C: DC588004 007F0008
	s_waitcnt vmcnt(0)                                         // 000000000514: BF8C0F70
	v_lshrrev_b32_e32 v4, 24, v0                               // 000000000518: 20080098
	v_lshrrev_b16_e32 v5, 8, v0                                // 00000000051C: 560A0088
	v_lshrrev_b32_e32 v7, 24, v1                               // 000000000520: 200E0298
	v_lshrrev_b16_e32 v10, 8, v1                               // 000000000524: 56140288
	v_lshrrev_b32_e32 v12, 24, v2                              // 000000000528: 20180498
	v_lshrrev_b32_e32 v13, 16, v2                              // 00000000052C: 201A0490
	v_lshrrev_b32_e32 v3, 16, v0                               // 000000000530: 20060090
	v_lshrrev_b32_e32 v6, 16, v1                               // 000000000534: 200C0290
	v_lshrrev_b16_e32 v11, 8, v2                               // 000000000538: 56160488
	v_mad_legacy_u16 v5, v10, v5, v13                          // 00000000053C: D1EB0005 04360B0A
	v_mad_legacy_u16 v0, v1, v0, v12                           // 000000000544: D1EB0000 04320101
	v_mad_legacy_u16 v1, v7, v4, v2                            // 00000000054C: D1EB0001 040A0907
	v_mad_legacy_u16 v2, v6, v3, v11                           // 000000000554: D1EB0002 042E0706
	v_lshlrev_b16_e32 v3, 8, v5                                // 00000000055C: 54060A88
	v_lshlrev_b16_e32 v1, 8, v1                                // 000000000560: 54020288
	v_or_b32_sdwa v0, v0, v3 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD// 000000000564: 280006F9 06000600
	v_or_b32_sdwa v1, v2, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD// 00000000056C: 280202F9 06000502
	s_nop 0                                                    // 000000000574: BF800000
	v_or_b32_sdwa v0, v0, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD// 000000000578: 280002F9 06040600
	global_store_dword v[8:9], v0, off                         // 000000000580: DC708000 007F0008
	s_waitcnt vmcnt(0)                                         // 000000000588: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 00000000058C: BE801D1E
	s_nop 0                                                    // 000000000590: BF800000
	s_nop 0                                                    // 000000000594: BF800000
	s_nop 0                                                    // 000000000598: BF800000
	s_nop 0                                                    // 00000000059C: BF800000
	s_nop 0                                                    // 0000000005A0: BF800000
	s_nop 0                                                    // 0000000005A4: BF800000
	s_nop 0                                                    // 0000000005A8: BF800000
	s_nop 0                                                    // 0000000005AC: BF800000
	s_nop 0                                                    // 0000000005B0: BF800000
	s_nop 0                                                    // 0000000005B4: BF800000
	s_nop 0                                                    // 0000000005B8: BF800000
	s_nop 0                                                    // 0000000005BC: BF800000
	s_nop 0                                                    // 0000000005C0: BF800000
	s_nop 0                                                    // 0000000005C4: BF800000
	s_nop 0                                                    // 0000000005C8: BF800000
	s_nop 0                                                    // 0000000005CC: BF800000
	s_nop 0                                                    // 0000000005D0: BF800000
	s_nop 0                                                    // 0000000005D4: BF800000
	s_nop 0                                                    // 0000000005D8: BF800000
	s_nop 0                                                    // 0000000005DC: BF800000
	s_nop 0                                                    // 0000000005E0: BF800000
	s_nop 0                                                    // 0000000005E4: BF800000
	s_nop 0                                                    // 0000000005E8: BF800000
	s_nop 0                                                    // 0000000005EC: BF800000
	s_nop 0                                                    // 0000000005F0: BF800000
	s_nop 0                                                    // 0000000005F4: BF800000
	s_nop 0                                                    // 0000000005F8: BF800000
	s_nop 0                                                    // 0000000005FC: BF800000

0000000000000600 <mfma_f32_4x4x1f32>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000000600: C00A0100 00000000
	s_load_dword s2, s[0:1], 0x10                              // 000000000608: C0020080 00000010
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000000610: 240C0084
	v_mov_b32_e32 v7, 0                                        // 000000000614: 7E0E0280
	s_waitcnt lgkmcnt(0)                                       // 000000000618: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[6:7]                     // 00000000061C: DC5C8000 02060006
	s_cmp_lt_i32 s2, 1                                         // 000000000624: BF048102
	s_cbranch_scc1 42                                          // 000000000628: BF85002A <mfma_f32_4x4x1f32+0xd4>
	v_lshlrev_b32_e32 v0, 2, v0                                // 00000000062C: 24000082
	global_load_dword v8, v0, s[4:5]                           // 000000000630: DC508000 08040000
	s_load_dword s3, s[4:5], 0x0                               // 000000000638: C00200C2 00000000
	v_mov_b32_e32 v1, v7                                       // 000000000640: 7E020307
	s_mov_b32 s8, 0                                            // 000000000644: BE880080
	s_mov_b64 s[0:1], s[4:5]                                   // 000000000648: BE800104
	s_mov_b64 s[10:11], s[0:1]                                 // 00000000064C: BE8A0100
	v_lshl_add_u64 v[10:11], s[10:11], 0, v[0:1]               // 000000000650: D208000A 0401000A
	global_load_dword v10, v[10:11], off                       // 000000000658: DC508000 0A7F000A
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000000660: BF8C0071
	v_add_f32_e32 v9, s3, v8                                   // 000000000664: 02121003
	s_load_dword s3, s[10:11], 0x4                             // 000000000668: C00200C5 00000004
	s_add_i32 s9, s8, 1                                        // 000000000670: 81098108
	s_add_u32 s0, s10, 4                                       // 000000000674: 8000840A
	s_addc_u32 s1, s11, 0                                      // 000000000678: 8201800B
	s_bitcmp0_b32 s8, 2                                        // 00000000067C: BF0C8208
	s_cselect_b64 vcc, -1, 0                                   // 000000000680: 85EA80C1
	s_mov_b32 s8, s9                                           // 000000000684: BE880009
	s_cmp_lg_u32 s2, s9                                        // 000000000688: BF070902
	s_waitcnt vmcnt(0)                                         // 00000000068C: BF8C0F70
	v_mfma_f32_4x4x1_16b_f32 v[2:5], v10, v9, v[2:5]           // 000000000690: D3C20002 040A130A
	s_waitcnt lgkmcnt(0)                                       // 000000000698: BF8CC07F
	v_mov_b32_e32 v9, s3                                       // 00000000069C: 7E120203
	s_nop 1                                                    // 0000000006A0: BF800001
	v_mfma_f32_4x4x1_16b_f32 v[2:5], v8, v9, v[2:5]            // 0000000006A4: D3C20002 040A1308
	s_nop 3                                                    // 0000000006AC: BF800003
	v_pk_add_f32 v[10:11], v[2:3], v[2:3]                      // 0000000006B0: D3B2400A 18020502
	v_pk_add_f32 v[12:13], v[4:5], v[4:5]                      // 0000000006B8: D3B2400C 18020904
	v_cndmask_b32_e32 v3, v11, v3, vcc                         // 0000000006C0: 0006070B
	v_cndmask_b32_e32 v2, v10, v2, vcc                         // 0000000006C4: 0004050A
	v_cndmask_b32_e32 v5, v13, v5, vcc                         // 0000000006C8: 000A0B0D
	v_cndmask_b32_e32 v4, v12, v4, vcc                         // 0000000006CC: 0008090C
	s_cbranch_scc1 65502                                       // 0000000006D0: BF85FFDE <mfma_f32_4x4x1f32+0x4c>
	s_load_dwordx2 s[0:1], s[4:5], 0x4                         // 0000000006D4: C0060002 00000004
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[6:7]                   // 0000000006DC: D2080000 04190006
	v_mov_b32_e32 v10, 0                                       // 0000000006E4: 7E140280
	s_waitcnt lgkmcnt(0)                                       // 0000000006E8: BF8CC07F
	v_mov_b32_e32 v6, s0                                       // 0000000006EC: 7E0C0200
	v_mov_b32_e32 v7, s1                                       // 0000000006F0: 7E0E0201
	s_waitcnt vmcnt(0)                                         // 0000000006F4: BF8C0F70
	s_nop 0                                                    // 0000000006F8: BF800000
	v_mfma_f32_4x4x1_16b_f32 v[6:9], v6, v7, v[2:5]            // 0000000006FC: D3C20006 040A0F06
	s_nop 3                                                    // 000000000704: BF800003
	global_store_dwordx4 v[0:1], v[6:9], off                   // 000000000708: DC7C8000 007F0600
	global_load_dwordx2 v[6:7], v10, s[4:5] offset:8           // 000000000710: DC548008 0604000A
	s_waitcnt vmcnt(0)                                         // 000000000718: BF8C0F70
	v_mfma_f32_4x4x1_16b_f32 v[6:9], v7, v6, v[2:5]            // 00000000071C: D3C20006 040A0D07
	s_nop 3                                                    // 000000000724: BF800003
	v_pk_mul_f32 v[4:5], v[4:5], v[8:9]                        // 000000000728: D3B14004 18021104
	v_pk_mul_f32 v[2:3], v[2:3], v[6:7]                        // 000000000730: D3B14002 18020D02
	global_store_dwordx4 v[0:1], v[2:5], off offset:1024       // 000000000738: DC7C8400 007F0200
	s_endpgm                                                   // 000000000740: BF810000

0000000000000744 <__clang_ocl_kern_imp_mfma_f32_4x4x1f32>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000744: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 000000000748: 26183EFF 000003FF
	v_mov_b32_e32 v11, 0                                       // 000000000750: 7E160280
	v_lshlrev_b32_e32 v10, 4, v12                              // 000000000754: 24141884
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]                 // 000000000758: D2080002 04290102
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000000760: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 000000000768: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 00000000076C: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000000770: BE82206A
	s_cbranch_execz 48                                         // 000000000774: BF880030 <__clang_ocl_kern_imp_mfma_f32_4x4x1f32+0xf4>
	v_lshlrev_b32_e32 v10, 2, v12                              // 000000000778: 24141882
	v_lshl_add_u64 v[12:13], v[0:1], 0, v[10:11]               // 00000000077C: D208000C 04290100
	global_load_dword v5, v[12:13], off                        // 000000000784: DC508000 057F000C
	global_load_dword v14, v[0:1], off                         // 00000000078C: DC508000 0E7F0000
	s_mov_b64 s[4:5], 0                                        // 000000000794: BE840180
	v_mov_b64_e32 v[12:13], v[0:1]                             // 000000000798: 7E187100
	v_lshl_add_u64 v[16:17], v[12:13], 0, v[10:11]             // 00000000079C: D2080010 0429010C
	s_waitcnt vmcnt(0)                                         // 0000000007A4: BF8C0F70
	v_add_f32_e32 v15, v14, v5                                 // 0000000007A8: 021E0B0E
	global_load_dword v18, v[16:17], off                       // 0000000007AC: DC508000 127F0010
	global_load_dword v14, v[12:13], off offset:4              // 0000000007B4: DC508004 0E7F000C
	s_add_i32 s0, s6, 1                                        // 0000000007BC: 81008106
	s_bitcmp0_b32 s6, 2                                        // 0000000007C0: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 0000000007C4: 7D940800
	s_mov_b32 s6, s0                                           // 0000000007C8: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 0000000007CC: 858080C1
	v_lshl_add_u64 v[12:13], v[12:13], 0, 4                    // 0000000007D0: D208000C 0211010C
	s_or_b64 s[4:5], vcc, s[4:5]                               // 0000000007D8: 8784046A
	s_waitcnt vmcnt(1)                                         // 0000000007DC: BF8C0F71
	v_mfma_f32_4x4x1_16b_f32 v[6:9], v18, v15, v[6:9]          // 0000000007E0: D3C20006 041A1F12
	s_waitcnt vmcnt(0)                                         // 0000000007E8: BF8C0F70
	s_nop 0                                                    // 0000000007EC: BF800000
	v_mfma_f32_4x4x1_16b_f32 v[6:9], v5, v14, v[6:9]           // 0000000007F0: D3C20006 041A1D05
	s_nop 3                                                    // 0000000007F8: BF800003
	v_pk_add_f32 v[16:17], v[6:7], v[6:7]                      // 0000000007FC: D3B24010 18020D06
	v_pk_add_f32 v[18:19], v[8:9], v[8:9]                      // 000000000804: D3B24012 18021108
	v_cndmask_b32_e64 v7, v17, v7, s[0:1]                      // 00000000080C: D1000007 00020F11
	v_cndmask_b32_e64 v6, v16, v6, s[0:1]                      // 000000000814: D1000006 00020D10
	v_cndmask_b32_e64 v9, v19, v9, s[0:1]                      // 00000000081C: D1000009 00021313
	v_cndmask_b32_e64 v8, v18, v8, s[0:1]                      // 000000000824: D1000008 00021112
	s_andn2_b64 exec, exec, s[4:5]                             // 00000000082C: 89FE047E
	s_cbranch_execnz 65498                                     // 000000000830: BF89FFDA <__clang_ocl_kern_imp_mfma_f32_4x4x1f32+0x58>
	s_or_b64 exec, exec, s[4:5]                                // 000000000834: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000000838: 87FE027E
	global_load_dwordx2 v[4:5], v[0:1], off offset:4           // 00000000083C: DC548004 047F0000
	s_waitcnt vmcnt(0)                                         // 000000000844: BF8C0F70
	v_mfma_f32_4x4x1_16b_f32 v[10:13], v4, v5, v[6:9]          // 000000000848: D3C2000A 041A0B04
	s_nop 3                                                    // 000000000850: BF800003
	global_store_dwordx4 v[2:3], v[10:13], off                 // 000000000854: DC7C8000 007F0A02
	global_load_dwordx2 v[0:1], v[0:1], off offset:8           // 00000000085C: DC548008 007F0000
	s_waitcnt vmcnt(0)                                         // 000000000864: BF8C0F70
	v_mfma_f32_4x4x1_16b_f32 v[10:13], v1, v0, v[6:9]          // 000000000868: D3C2000A 041A0101
	s_nop 3                                                    // 000000000870: BF800003
	v_pk_mul_f32 v[8:9], v[8:9], v[12:13]                      // 000000000874: D3B14008 18021908
	v_pk_mul_f32 v[6:7], v[6:7], v[10:11]                      // 00000000087C: D3B14006 18021506
	global_store_dwordx4 v[2:3], v[6:9], off offset:1024       // 000000000884: DC7C8400 007F0602
	s_waitcnt vmcnt(0)                                         // 00000000088C: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000000890: BE801D1E
	s_nop 0                                                    // 000000000894: BF800000
	s_nop 0                                                    // 000000000898: BF800000
	s_nop 0                                                    // 00000000089C: BF800000
	s_nop 0                                                    // 0000000008A0: BF800000
	s_nop 0                                                    // 0000000008A4: BF800000
	s_nop 0                                                    // 0000000008A8: BF800000
	s_nop 0                                                    // 0000000008AC: BF800000
	s_nop 0                                                    // 0000000008B0: BF800000
	s_nop 0                                                    // 0000000008B4: BF800000
	s_nop 0                                                    // 0000000008B8: BF800000
	s_nop 0                                                    // 0000000008BC: BF800000
	s_nop 0                                                    // 0000000008C0: BF800000
	s_nop 0                                                    // 0000000008C4: BF800000
	s_nop 0                                                    // 0000000008C8: BF800000
	s_nop 0                                                    // 0000000008CC: BF800000
	s_nop 0                                                    // 0000000008D0: BF800000
	s_nop 0                                                    // 0000000008D4: BF800000
	s_nop 0                                                    // 0000000008D8: BF800000
	s_nop 0                                                    // 0000000008DC: BF800000
	s_nop 0                                                    // 0000000008E0: BF800000
	s_nop 0                                                    // 0000000008E4: BF800000
	s_nop 0                                                    // 0000000008E8: BF800000
	s_nop 0                                                    // 0000000008EC: BF800000
	s_nop 0                                                    // 0000000008F0: BF800000
	s_nop 0                                                    // 0000000008F4: BF800000
	s_nop 0                                                    // 0000000008F8: BF800000
	s_nop 0                                                    // 0000000008FC: BF800000

0000000000000900 <mfma_f32_16x16x4f32>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000000900: C00A0100 00000000
	s_load_dword s2, s[0:1], 0x10                              // 000000000908: C0020080 00000010
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000000910: 240C0084
	v_mov_b32_e32 v7, 0                                        // 000000000914: 7E0E0280
	s_waitcnt lgkmcnt(0)                                       // 000000000918: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[6:7]                     // 00000000091C: DC5C8000 02060006
	s_cmp_lt_i32 s2, 1                                         // 000000000924: BF048102
	s_cbranch_scc1 41                                          // 000000000928: BF850029 <mfma_f32_16x16x4f32+0xd0>
	v_lshlrev_b32_e32 v0, 2, v0                                // 00000000092C: 24000082
	global_load_dword v8, v0, s[4:5]                           // 000000000930: DC508000 08040000
	s_load_dword s3, s[4:5], 0x0                               // 000000000938: C00200C2 00000000
	v_mov_b32_e32 v1, v7                                       // 000000000940: 7E020307
	s_mov_b32 s8, 0                                            // 000000000944: BE880080
	s_mov_b64 s[0:1], s[4:5]                                   // 000000000948: BE800104
	v_lshl_add_u64 v[10:11], s[0:1], 0, v[0:1]                 // 00000000094C: D208000A 04010000
	global_load_dword v10, v[10:11], off                       // 000000000954: DC508000 0A7F000A
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 00000000095C: BF8C0071
	v_add_f32_e32 v9, s3, v8                                   // 000000000960: 02121003
	s_load_dword s3, s[0:1], 0x4                               // 000000000964: C00200C0 00000004
	s_add_i32 s9, s8, 1                                        // 00000000096C: 81098108
	s_add_u32 s0, s0, 4                                        // 000000000970: 80008400
	s_addc_u32 s1, s1, 0                                       // 000000000974: 82018001
	s_bitcmp0_b32 s8, 2                                        // 000000000978: BF0C8208
	s_cselect_b64 vcc, -1, 0                                   // 00000000097C: 85EA80C1
	s_mov_b32 s8, s9                                           // 000000000980: BE880009
	s_cmp_lg_u32 s2, s9                                        // 000000000984: BF070902
	s_waitcnt vmcnt(0)                                         // 000000000988: BF8C0F70
	v_mfma_f32_16x16x4_f32 v[2:5], v10, v9, v[2:5]             // 00000000098C: D3C50002 040A130A
	s_waitcnt lgkmcnt(0)                                       // 000000000994: BF8CC07F
	v_mov_b32_e32 v9, s3                                       // 000000000998: 7E120203
	s_nop 1                                                    // 00000000099C: BF800001
	v_mfma_f32_16x16x4_f32 v[2:5], v8, v9, v[2:5]              // 0000000009A0: D3C50002 040A1308
	s_nop 9                                                    // 0000000009A8: BF800009
	v_pk_add_f32 v[10:11], v[2:3], v[2:3]                      // 0000000009AC: D3B2400A 18020502
	v_pk_add_f32 v[12:13], v[4:5], v[4:5]                      // 0000000009B4: D3B2400C 18020904
	v_cndmask_b32_e32 v3, v11, v3, vcc                         // 0000000009BC: 0006070B
	v_cndmask_b32_e32 v2, v10, v2, vcc                         // 0000000009C0: 0004050A
	v_cndmask_b32_e32 v5, v13, v5, vcc                         // 0000000009C4: 000A0B0D
	v_cndmask_b32_e32 v4, v12, v4, vcc                         // 0000000009C8: 0008090C
	s_cbranch_scc1 65503                                       // 0000000009CC: BF85FFDF <mfma_f32_16x16x4f32+0x4c>
	s_load_dwordx2 s[0:1], s[4:5], 0x4                         // 0000000009D0: C0060002 00000004
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[6:7]                   // 0000000009D8: D2080000 04190006
	v_mov_b32_e32 v10, 0                                       // 0000000009E0: 7E140280
	s_waitcnt lgkmcnt(0)                                       // 0000000009E4: BF8CC07F
	v_mov_b32_e32 v6, s0                                       // 0000000009E8: 7E0C0200
	v_mov_b32_e32 v7, s1                                       // 0000000009EC: 7E0E0201
	s_waitcnt vmcnt(0)                                         // 0000000009F0: BF8C0F70
	s_nop 0                                                    // 0000000009F4: BF800000
	v_mfma_f32_16x16x4_f32 v[6:9], v6, v7, v[2:5]              // 0000000009F8: D3C50006 040A0F06
	s_nop 9                                                    // 000000000A00: BF800009
	global_store_dwordx4 v[0:1], v[6:9], off                   // 000000000A04: DC7C8000 007F0600
	global_load_dwordx2 v[6:7], v10, s[4:5] offset:8           // 000000000A0C: DC548008 0604000A
	s_waitcnt vmcnt(0)                                         // 000000000A14: BF8C0F70
	v_mfma_f32_16x16x4_f32 v[6:9], v7, v6, v[2:5]              // 000000000A18: D3C50006 040A0D07
	s_nop 9                                                    // 000000000A20: BF800009
	v_pk_mul_f32 v[4:5], v[4:5], v[8:9]                        // 000000000A24: D3B14004 18021104
	v_pk_mul_f32 v[2:3], v[2:3], v[6:7]                        // 000000000A2C: D3B14002 18020D02
	global_store_dwordx4 v[0:1], v[2:5], off offset:1024       // 000000000A34: DC7C8400 007F0200
	s_endpgm                                                   // 000000000A3C: BF810000

0000000000000a40 <__clang_ocl_kern_imp_mfma_f32_16x16x4f32>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000A40: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 000000000A44: 26183EFF 000003FF
	v_mov_b32_e32 v11, 0                                       // 000000000A4C: 7E160280
	v_lshlrev_b32_e32 v10, 4, v12                              // 000000000A50: 24141884
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]                 // 000000000A54: D2080002 04290102
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000000A5C: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 000000000A64: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000000A68: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000000A6C: BE82206A
	s_cbranch_execz 47                                         // 000000000A70: BF88002F <__clang_ocl_kern_imp_mfma_f32_16x16x4f32+0xf0>
	v_lshlrev_b32_e32 v10, 2, v12                              // 000000000A74: 24141882
	v_lshl_add_u64 v[12:13], v[0:1], 0, v[10:11]               // 000000000A78: D208000C 04290100
	global_load_dword v5, v[12:13], off                        // 000000000A80: DC508000 057F000C
	global_load_dword v14, v[0:1], off                         // 000000000A88: DC508000 0E7F0000
	s_mov_b64 s[4:5], 0                                        // 000000000A90: BE840180
	v_mov_b64_e32 v[12:13], v[0:1]                             // 000000000A94: 7E187100
	v_lshl_add_u64 v[16:17], v[12:13], 0, v[10:11]             // 000000000A98: D2080010 0429010C
	global_load_dword v16, v[16:17], off                       // 000000000AA0: DC508000 107F0010
	s_waitcnt vmcnt(1)                                         // 000000000AA8: BF8C0F71
	v_add_f32_e32 v15, v14, v5                                 // 000000000AAC: 021E0B0E
	global_load_dword v14, v[12:13], off offset:4              // 000000000AB0: DC508004 0E7F000C
	s_add_i32 s0, s6, 1                                        // 000000000AB8: 81008106
	s_bitcmp0_b32 s6, 2                                        // 000000000ABC: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 000000000AC0: 7D940800
	s_mov_b32 s6, s0                                           // 000000000AC4: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 000000000AC8: 858080C1
	v_lshl_add_u64 v[12:13], v[12:13], 0, 4                    // 000000000ACC: D208000C 0211010C
	s_or_b64 s[4:5], vcc, s[4:5]                               // 000000000AD4: 8784046A
	s_waitcnt vmcnt(1)                                         // 000000000AD8: BF8C0F71
	v_mfma_f32_16x16x4_f32 v[6:9], v16, v15, v[6:9]            // 000000000ADC: D3C50006 041A1F10
	s_waitcnt vmcnt(0)                                         // 000000000AE4: BF8C0F70
	v_mfma_f32_16x16x4_f32 v[6:9], v5, v14, v[6:9]             // 000000000AE8: D3C50006 041A1D05
	s_nop 9                                                    // 000000000AF0: BF800009
	v_pk_add_f32 v[16:17], v[6:7], v[6:7]                      // 000000000AF4: D3B24010 18020D06
	v_pk_add_f32 v[18:19], v[8:9], v[8:9]                      // 000000000AFC: D3B24012 18021108
	v_cndmask_b32_e64 v7, v17, v7, s[0:1]                      // 000000000B04: D1000007 00020F11
	v_cndmask_b32_e64 v6, v16, v6, s[0:1]                      // 000000000B0C: D1000006 00020D10
	v_cndmask_b32_e64 v9, v19, v9, s[0:1]                      // 000000000B14: D1000009 00021313
	v_cndmask_b32_e64 v8, v18, v8, s[0:1]                      // 000000000B1C: D1000008 00021112
	s_andn2_b64 exec, exec, s[4:5]                             // 000000000B24: 89FE047E
	s_cbranch_execnz 65499                                     // 000000000B28: BF89FFDB <__clang_ocl_kern_imp_mfma_f32_16x16x4f32+0x58>
	s_or_b64 exec, exec, s[4:5]                                // 000000000B2C: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000000B30: 87FE027E
	global_load_dwordx2 v[4:5], v[0:1], off offset:4           // 000000000B34: DC548004 047F0000
	s_waitcnt vmcnt(0)                                         // 000000000B3C: BF8C0F70
	v_mfma_f32_16x16x4_f32 v[10:13], v4, v5, v[6:9]            // 000000000B40: D3C5000A 041A0B04
	s_nop 9                                                    // 000000000B48: BF800009
	global_store_dwordx4 v[2:3], v[10:13], off                 // 000000000B4C: DC7C8000 007F0A02
	global_load_dwordx2 v[0:1], v[0:1], off offset:8           // 000000000B54: DC548008 007F0000
	s_waitcnt vmcnt(0)                                         // 000000000B5C: BF8C0F70
	v_mfma_f32_16x16x4_f32 v[10:13], v1, v0, v[6:9]            // 000000000B60: D3C5000A 041A0101
	s_nop 9                                                    // 000000000B68: BF800009
	v_pk_mul_f32 v[8:9], v[8:9], v[12:13]                      // 000000000B6C: D3B14008 18021908
	v_pk_mul_f32 v[6:7], v[6:7], v[10:11]                      // 000000000B74: D3B14006 18021506
	global_store_dwordx4 v[2:3], v[6:9], off offset:1024       // 000000000B7C: DC7C8400 007F0602
	s_waitcnt vmcnt(0)                                         // 000000000B84: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000000B88: BE801D1E
	s_nop 0                                                    // 000000000B8C: BF800000
	s_nop 0                                                    // 000000000B90: BF800000
	s_nop 0                                                    // 000000000B94: BF800000
	s_nop 0                                                    // 000000000B98: BF800000
	s_nop 0                                                    // 000000000B9C: BF800000
	s_nop 0                                                    // 000000000BA0: BF800000
	s_nop 0                                                    // 000000000BA4: BF800000
	s_nop 0                                                    // 000000000BA8: BF800000
	s_nop 0                                                    // 000000000BAC: BF800000
	s_nop 0                                                    // 000000000BB0: BF800000
	s_nop 0                                                    // 000000000BB4: BF800000
	s_nop 0                                                    // 000000000BB8: BF800000
	s_nop 0                                                    // 000000000BBC: BF800000
	s_nop 0                                                    // 000000000BC0: BF800000
	s_nop 0                                                    // 000000000BC4: BF800000
	s_nop 0                                                    // 000000000BC8: BF800000
	s_nop 0                                                    // 000000000BCC: BF800000
	s_nop 0                                                    // 000000000BD0: BF800000
	s_nop 0                                                    // 000000000BD4: BF800000
	s_nop 0                                                    // 000000000BD8: BF800000
	s_nop 0                                                    // 000000000BDC: BF800000
	s_nop 0                                                    // 000000000BE0: BF800000
	s_nop 0                                                    // 000000000BE4: BF800000
	s_nop 0                                                    // 000000000BE8: BF800000
	s_nop 0                                                    // 000000000BEC: BF800000
	s_nop 0                                                    // 000000000BF0: BF800000
	s_nop 0                                                    // 000000000BF4: BF800000
	s_nop 0                                                    // 000000000BF8: BF800000
	s_nop 0                                                    // 000000000BFC: BF800000

0000000000000c00 <mfma_f32_32x32x2f32>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000000C00: C00A0100 00000000
	s_load_dword s2, s[0:1], 0x10                              // 000000000C08: C0020080 00000010
	v_lshlrev_b32_e32 v18, 6, v0                               // 000000000C10: 24240086
	v_mov_b32_e32 v19, 0                                       // 000000000C14: 7E260280
	s_waitcnt lgkmcnt(0)                                       // 000000000C18: BF8CC07F
	global_load_dwordx4 v[14:17], v18, s[6:7] offset:48        // 000000000C1C: DC5C8030 0E060012
	global_load_dwordx4 v[10:13], v18, s[6:7] offset:32        // 000000000C24: DC5C8020 0A060012
	global_load_dwordx4 v[6:9], v18, s[6:7] offset:16          // 000000000C2C: DC5C8010 06060012
	global_load_dwordx4 v[2:5], v18, s[6:7]                    // 000000000C34: DC5C8000 02060012
	s_cmp_lt_i32 s2, 1                                         // 000000000C3C: BF048102
	v_lshl_add_u64 v[34:35], s[6:7], 0, v[18:19]               // 000000000C40: D2080022 04490006
	s_cbranch_scc1 65                                          // 000000000C48: BF850041 <mfma_f32_32x32x2f32+0x150>
	v_lshlrev_b32_e32 v18, 2, v0                               // 000000000C4C: 24240082
	global_load_dword v0, v18, s[4:5]                          // 000000000C50: DC508000 00040012
	s_load_dword s3, s[4:5], 0x0                               // 000000000C58: C00200C2 00000000
	s_mov_b32 s6, 0                                            // 000000000C60: BE860080
	s_mov_b64 s[0:1], s[4:5]                                   // 000000000C64: BE800104
	v_lshl_add_u64 v[20:21], s[0:1], 0, v[18:19]               // 000000000C68: D2080014 04490000
	global_load_dword v20, v[20:21], off                       // 000000000C70: DC508000 147F0014
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000000C78: BF8C0071
	v_add_f32_e32 v1, s3, v0                                   // 000000000C7C: 02020003
	s_load_dword s3, s[0:1], 0x4                               // 000000000C80: C00200C0 00000004
	s_add_i32 s7, s6, 1                                        // 000000000C88: 81078106
	s_add_u32 s0, s0, 4                                        // 000000000C8C: 80008400
	s_addc_u32 s1, s1, 0                                       // 000000000C90: 82018001
	s_bitcmp0_b32 s6, 2                                        // 000000000C94: BF0C8206
	s_cselect_b64 vcc, -1, 0                                   // 000000000C98: 85EA80C1
	s_mov_b32 s6, s7                                           // 000000000C9C: BE860007
	s_cmp_lg_u32 s2, s7                                        // 000000000CA0: BF070702
	s_waitcnt vmcnt(0)                                         // 000000000CA4: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[2:17], v20, v1, v[2:17]           // 000000000CA8: D3C40002 040A0314
	s_waitcnt lgkmcnt(0)                                       // 000000000CB0: BF8CC07F
	v_mov_b32_e32 v1, s3                                       // 000000000CB4: 7E020203
	s_nop 1                                                    // 000000000CB8: BF800001
	v_mfma_f32_32x32x2_f32 v[2:17], v0, v1, v[2:17]            // 000000000CBC: D3C40002 040A0300
	s_nop 15                                                   // 000000000CC4: BF80000F
	s_nop 1                                                    // 000000000CC8: BF800001
	v_pk_add_f32 v[20:21], v[2:3], v[2:3]                      // 000000000CCC: D3B24014 18020502
	v_pk_add_f32 v[22:23], v[4:5], v[4:5]                      // 000000000CD4: D3B24016 18020904
	v_pk_add_f32 v[24:25], v[6:7], v[6:7]                      // 000000000CDC: D3B24018 18020D06
	v_pk_add_f32 v[26:27], v[8:9], v[8:9]                      // 000000000CE4: D3B2401A 18021108
	v_pk_add_f32 v[28:29], v[10:11], v[10:11]                  // 000000000CEC: D3B2401C 1802150A
	v_pk_add_f32 v[30:31], v[12:13], v[12:13]                  // 000000000CF4: D3B2401E 1802190C
	v_pk_add_f32 v[32:33], v[14:15], v[14:15]                  // 000000000CFC: D3B24020 18021D0E
	v_pk_add_f32 v[36:37], v[16:17], v[16:17]                  // 000000000D04: D3B24024 18022110
	v_cndmask_b32_e32 v3, v21, v3, vcc                         // 000000000D0C: 00060715
	v_cndmask_b32_e32 v2, v20, v2, vcc                         // 000000000D10: 00040514
	v_cndmask_b32_e32 v17, v37, v17, vcc                       // 000000000D14: 00222325
	v_cndmask_b32_e32 v16, v36, v16, vcc                       // 000000000D18: 00202124
	v_cndmask_b32_e32 v15, v33, v15, vcc                       // 000000000D1C: 001E1F21
	v_cndmask_b32_e32 v14, v32, v14, vcc                       // 000000000D20: 001C1D20
	v_cndmask_b32_e32 v13, v31, v13, vcc                       // 000000000D24: 001A1B1F
	v_cndmask_b32_e32 v12, v30, v12, vcc                       // 000000000D28: 0018191E
	v_cndmask_b32_e32 v11, v29, v11, vcc                       // 000000000D2C: 0016171D
	v_cndmask_b32_e32 v10, v28, v10, vcc                       // 000000000D30: 0014151C
	v_cndmask_b32_e32 v9, v27, v9, vcc                         // 000000000D34: 0012131B
	v_cndmask_b32_e32 v8, v26, v8, vcc                         // 000000000D38: 0010111A
	v_cndmask_b32_e32 v7, v25, v7, vcc                         // 000000000D3C: 000E0F19
	v_cndmask_b32_e32 v6, v24, v6, vcc                         // 000000000D40: 000C0D18
	v_cndmask_b32_e32 v5, v23, v5, vcc                         // 000000000D44: 000A0B17
	v_cndmask_b32_e32 v4, v22, v4, vcc                         // 000000000D48: 00080916
	s_cbranch_scc1 65478                                       // 000000000D4C: BF85FFC6 <mfma_f32_32x32x2f32+0x68>
	s_load_dwordx2 s[0:1], s[4:5], 0x4                         // 000000000D50: C0060002 00000004
	s_waitcnt lgkmcnt(0)                                       // 000000000D58: BF8CC07F
	v_mov_b32_e32 v0, s0                                       // 000000000D5C: 7E000200
	v_mov_b32_e32 v1, s1                                       // 000000000D60: 7E020201
	s_mov_b64 s[0:1], 0x1000                                   // 000000000D64: BE8001FF 00001000
	v_lshl_add_u64 v[36:37], v[34:35], 0, s[0:1]               // 000000000D6C: D2080024 00010122
	s_waitcnt vmcnt(0)                                         // 000000000D74: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[18:33], v0, v1, v[2:17]           // 000000000D78: D3C40012 040A0300
	v_mov_b32_e32 v0, 0                                        // 000000000D80: 7E000280
	s_nop 15                                                   // 000000000D84: BF80000F
	s_nop 0                                                    // 000000000D88: BF800000
	global_store_dwordx4 v[34:35], v[30:33], off offset:48     // 000000000D8C: DC7C8030 007F1E22
	global_store_dwordx4 v[34:35], v[26:29], off offset:32     // 000000000D94: DC7C8020 007F1A22
	global_store_dwordx4 v[34:35], v[22:25], off offset:16     // 000000000D9C: DC7C8010 007F1622
	global_store_dwordx4 v[34:35], v[18:21], off               // 000000000DA4: DC7C8000 007F1222
	global_load_dwordx2 v[0:1], v0, s[4:5] offset:8            // 000000000DAC: DC548008 00040000
	s_waitcnt vmcnt(0)                                         // 000000000DB4: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[18:33], v1, v0, v[2:17]           // 000000000DB8: D3C40012 040A0101
	v_add_co_u32_e32 v0, vcc, 0x1000, v34                      // 000000000DC0: 320044FF 00001000
	s_nop 15                                                   // 000000000DC8: BF80000F
	s_nop 0                                                    // 000000000DCC: BF800000
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 000000000DD0: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 000000000DD8: D3B1400E 18023D0E
	v_addc_co_u32_e32 v1, vcc, 0, v35, vcc                     // 000000000DE0: 38024680
	v_pk_mul_f32 v[4:5], v[4:5], v[20:21]                      // 000000000DE4: D3B14004 18022904
	v_pk_mul_f32 v[8:9], v[8:9], v[24:25]                      // 000000000DEC: D3B14008 18023108
	v_pk_mul_f32 v[6:7], v[6:7], v[22:23]                      // 000000000DF4: D3B14006 18022D06
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000000DFC: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 000000000E04: D3B1400A 1802350A
	v_pk_mul_f32 v[2:3], v[2:3], v[18:19]                      // 000000000E0C: D3B14002 18022502
	global_store_dwordx4 v[36:37], v[14:17], off offset:48     // 000000000E14: DC7C8030 007F0E24
	global_store_dwordx4 v[36:37], v[10:13], off offset:32     // 000000000E1C: DC7C8020 007F0A24
	global_store_dwordx4 v[36:37], v[6:9], off offset:16       // 000000000E24: DC7C8010 007F0624
	global_store_dwordx4 v[0:1], v[2:5], off                   // 000000000E2C: DC7C8000 007F0200
	s_endpgm                                                   // 000000000E34: BF810000

0000000000000e38 <__clang_ocl_kern_imp_mfma_f32_32x32x2f32>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000000E38: BF8C0000
	v_and_b32_e32 v24, 0x3ff, v31                              // 000000000E3C: 26303EFF 000003FF
	v_mov_b32_e32 v23, 0                                       // 000000000E44: 7E2E0280
	v_lshlrev_b32_e32 v22, 6, v24                              // 000000000E48: 242C3086
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[22:23]                 // 000000000E4C: D2080002 04590102
	global_load_dwordx4 v[18:21], v[2:3], off offset:48        // 000000000E54: DC5C8030 127F0002
	global_load_dwordx4 v[14:17], v[2:3], off offset:32        // 000000000E5C: DC5C8020 0E7F0002
	global_load_dwordx4 v[10:13], v[2:3], off offset:16        // 000000000E64: DC5C8010 0A7F0002
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000000E6C: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 000000000E74: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000000E78: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000000E7C: BE82206A
	s_cbranch_execz 84                                         // 000000000E80: BF880054 <__clang_ocl_kern_imp_mfma_f32_32x32x2f32+0x19c>
	v_lshlrev_b32_e32 v22, 2, v24                              // 000000000E84: 242C3082
	v_lshl_add_u64 v[24:25], v[0:1], 0, v[22:23]               // 000000000E88: D2080018 04590100
	global_load_dword v5, v[24:25], off                        // 000000000E90: DC508000 057F0018
	global_load_dword v26, v[0:1], off                         // 000000000E98: DC508000 1A7F0000
	s_mov_b64 s[4:5], 0                                        // 000000000EA0: BE840180
	v_mov_b64_e32 v[24:25], v[0:1]                             // 000000000EA4: 7E307100
	v_lshl_add_u64 v[28:29], v[24:25], 0, v[22:23]             // 000000000EA8: D208001C 04590118
	s_waitcnt vmcnt(0)                                         // 000000000EB0: BF8C0F70
	v_add_f32_e32 v27, v26, v5                                 // 000000000EB4: 02360B1A
	global_load_dword v30, v[28:29], off                       // 000000000EB8: DC508000 1E7F001C
	global_load_dword v26, v[24:25], off offset:4              // 000000000EC0: DC508004 1A7F0018
	s_add_i32 s0, s6, 1                                        // 000000000EC8: 81008106
	s_bitcmp0_b32 s6, 2                                        // 000000000ECC: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 000000000ED0: 7D940800
	s_mov_b32 s6, s0                                           // 000000000ED4: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 000000000ED8: 858080C1
	v_lshl_add_u64 v[24:25], v[24:25], 0, 4                    // 000000000EDC: D2080018 02110118
	s_or_b64 s[4:5], vcc, s[4:5]                               // 000000000EE4: 8784046A
	s_waitcnt vmcnt(1)                                         // 000000000EE8: BF8C0F71
	v_mfma_f32_32x32x2_f32 v[6:21], v30, v27, v[6:21]          // 000000000EEC: D3C40006 041A371E
	s_waitcnt vmcnt(0)                                         // 000000000EF4: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[6:21], v5, v26, v[6:21]           // 000000000EF8: D3C40006 041A3505
	s_nop 15                                                   // 000000000F00: BF80000F
	s_nop 1                                                    // 000000000F04: BF800001
	v_pk_add_f32 v[28:29], v[6:7], v[6:7]                      // 000000000F08: D3B2401C 18020D06
	v_pk_add_f32 v[30:31], v[8:9], v[8:9]                      // 000000000F10: D3B2401E 18021108
	v_pk_add_f32 v[32:33], v[10:11], v[10:11]                  // 000000000F18: D3B24020 1802150A
	v_pk_add_f32 v[34:35], v[12:13], v[12:13]                  // 000000000F20: D3B24022 1802190C
	v_pk_add_f32 v[36:37], v[14:15], v[14:15]                  // 000000000F28: D3B24024 18021D0E
	v_pk_add_f32 v[38:39], v[16:17], v[16:17]                  // 000000000F30: D3B24026 18022110
	v_pk_add_f32 v[48:49], v[18:19], v[18:19]                  // 000000000F38: D3B24030 18022512
	v_pk_add_f32 v[50:51], v[20:21], v[20:21]                  // 000000000F40: D3B24032 18022914
	v_cndmask_b32_e64 v7, v29, v7, s[0:1]                      // 000000000F48: D1000007 00020F1D
	v_cndmask_b32_e64 v6, v28, v6, s[0:1]                      // 000000000F50: D1000006 00020D1C
	v_cndmask_b32_e64 v21, v51, v21, s[0:1]                    // 000000000F58: D1000015 00022B33
	v_cndmask_b32_e64 v20, v50, v20, s[0:1]                    // 000000000F60: D1000014 00022932
	v_cndmask_b32_e64 v19, v49, v19, s[0:1]                    // 000000000F68: D1000013 00022731
	v_cndmask_b32_e64 v18, v48, v18, s[0:1]                    // 000000000F70: D1000012 00022530
	v_cndmask_b32_e64 v17, v39, v17, s[0:1]                    // 000000000F78: D1000011 00022327
	v_cndmask_b32_e64 v16, v38, v16, s[0:1]                    // 000000000F80: D1000010 00022126
	v_cndmask_b32_e64 v15, v37, v15, s[0:1]                    // 000000000F88: D100000F 00021F25
	v_cndmask_b32_e64 v14, v36, v14, s[0:1]                    // 000000000F90: D100000E 00021D24
	v_cndmask_b32_e64 v13, v35, v13, s[0:1]                    // 000000000F98: D100000D 00021B23
	v_cndmask_b32_e64 v12, v34, v12, s[0:1]                    // 000000000FA0: D100000C 00021922
	v_cndmask_b32_e64 v11, v33, v11, s[0:1]                    // 000000000FA8: D100000B 00021721
	v_cndmask_b32_e64 v10, v32, v10, s[0:1]                    // 000000000FB0: D100000A 00021520
	v_cndmask_b32_e64 v9, v31, v9, s[0:1]                      // 000000000FB8: D1000009 0002131F
	v_cndmask_b32_e64 v8, v30, v8, s[0:1]                      // 000000000FC0: D1000008 0002111E
	s_andn2_b64 exec, exec, s[4:5]                             // 000000000FC8: 89FE047E
	s_cbranch_execnz 65462                                     // 000000000FCC: BF89FFB6 <__clang_ocl_kern_imp_mfma_f32_32x32x2f32+0x70>
	s_or_b64 exec, exec, s[4:5]                                // 000000000FD0: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000000FD4: 87FE027E
	global_load_dwordx2 v[4:5], v[0:1], off offset:4           // 000000000FD8: DC548004 047F0000
	s_mov_b64 s[0:1], 0x1000                                   // 000000000FE0: BE8001FF 00001000
	v_lshl_add_u64 v[38:39], v[2:3], 0, s[0:1]                 // 000000000FE8: D2080026 00010102
	s_waitcnt vmcnt(0)                                         // 000000000FF0: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[22:37], v4, v5, v[6:21]           // 000000000FF4: D3C40016 041A0B04
	v_add_co_u32_e32 v4, vcc, 0x1000, v2                       // 000000000FFC: 320804FF 00001000
	s_nop 15                                                   // 000000001004: BF80000F
	s_nop 0                                                    // 000000001008: BF800000
	global_store_dwordx4 v[2:3], v[34:37], off offset:48       // 00000000100C: DC7C8030 007F2202
	global_store_dwordx4 v[2:3], v[30:33], off offset:32       // 000000001014: DC7C8020 007F1E02
	global_store_dwordx4 v[2:3], v[26:29], off offset:16       // 00000000101C: DC7C8010 007F1A02
	global_store_dwordx4 v[2:3], v[22:25], off                 // 000000001024: DC7C8000 007F1602
	global_load_dwordx2 v[0:1], v[0:1], off offset:8           // 00000000102C: DC548008 007F0000
	v_addc_co_u32_e32 v5, vcc, 0, v3, vcc                      // 000000001034: 380A0680
	s_waitcnt vmcnt(0)                                         // 000000001038: BF8C0F70
	v_mfma_f32_32x32x2_f32 v[22:37], v1, v0, v[6:21]           // 00000000103C: D3C40016 041A0101
	s_nop 15                                                   // 000000001044: BF80000F
	s_nop 1                                                    // 000000001048: BF800001
	v_pk_mul_f32 v[20:21], v[20:21], v[36:37]                  // 00000000104C: D3B14014 18024914
	v_pk_mul_f32 v[18:19], v[18:19], v[34:35]                  // 000000001054: D3B14012 18024512
	v_pk_mul_f32 v[2:3], v[8:9], v[24:25]                      // 00000000105C: D3B14002 18023108
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000001064: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 00000000106C: D3B1400A 1802350A
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 000000001074: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 00000000107C: D3B1400E 18023D0E
	v_pk_mul_f32 v[0:1], v[6:7], v[22:23]                      // 000000001084: D3B14000 18022D06
	global_store_dwordx4 v[38:39], v[18:21], off offset:48     // 00000000108C: DC7C8030 007F1226
	global_store_dwordx4 v[38:39], v[14:17], off offset:32     // 000000001094: DC7C8020 007F0E26
	global_store_dwordx4 v[38:39], v[10:13], off offset:16     // 00000000109C: DC7C8010 007F0A26
	global_store_dwordx4 v[4:5], v[0:3], off                   // 0000000010A4: DC7C8000 007F0004
	s_waitcnt vmcnt(0)                                         // 0000000010AC: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 0000000010B0: BE801D1E
	s_nop 0                                                    // 0000000010B4: BF800000
	s_nop 0                                                    // 0000000010B8: BF800000
	s_nop 0                                                    // 0000000010BC: BF800000
	s_nop 0                                                    // 0000000010C0: BF800000
	s_nop 0                                                    // 0000000010C4: BF800000
	s_nop 0                                                    // 0000000010C8: BF800000
	s_nop 0                                                    // 0000000010CC: BF800000
	s_nop 0                                                    // 0000000010D0: BF800000
	s_nop 0                                                    // 0000000010D4: BF800000
	s_nop 0                                                    // 0000000010D8: BF800000
	s_nop 0                                                    // 0000000010DC: BF800000
	s_nop 0                                                    // 0000000010E0: BF800000
	s_nop 0                                                    // 0000000010E4: BF800000
	s_nop 0                                                    // 0000000010E8: BF800000
	s_nop 0                                                    // 0000000010EC: BF800000
	s_nop 0                                                    // 0000000010F0: BF800000
	s_nop 0                                                    // 0000000010F4: BF800000
	s_nop 0                                                    // 0000000010F8: BF800000
	s_nop 0                                                    // 0000000010FC: BF800000

0000000000001100 <mfma_f32_4x4x4f16>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000001100: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000001108: C0020200 00000010
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000001110: 240C0084
	v_mov_b32_e32 v7, 0                                        // 000000001114: 7E0E0280
	s_waitcnt lgkmcnt(0)                                       // 000000001118: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[6:7]                     // 00000000111C: DC5C8000 02060006
	s_cmp_lt_i32 s8, 1                                         // 000000001124: BF048108
	s_cbranch_scc1 45                                          // 000000001128: BF85002D <mfma_f32_4x4x4f16+0xe0>
	v_lshlrev_b32_e32 v0, 3, v0                                // 00000000112C: 24000083
	global_load_dwordx2 v[8:9], v0, s[4:5]                     // 000000001130: DC548000 08040000
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000001138: C0060002 00000000
	v_mov_b32_e32 v1, v7                                       // 000000001140: 7E020307
	s_mov_b32 s9, 0                                            // 000000001144: BE890080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000001148: BE820104
	s_mov_b64 s[10:11], s[2:3]                                 // 00000000114C: BE8A0102
	v_lshl_add_u64 v[10:11], s[10:11], 0, v[0:1]               // 000000001150: D208000A 0401000A
	global_load_dwordx2 v[12:13], v[10:11], off                // 000000001158: DC548000 0C7F000A
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000001160: BF8C0071
	v_pk_add_f16 v11, s1, v9                                   // 000000001164: D38F400B 18021201
	v_pk_add_f16 v10, s0, v8                                   // 00000000116C: D38F400A 18021000
	s_load_dwordx2 s[0:1], s[10:11], 0x8                       // 000000001174: C0060005 00000008
	s_add_i32 s12, s9, 1                                       // 00000000117C: 810C8109
	s_add_u32 s2, s10, 8                                       // 000000001180: 8002880A
	s_addc_u32 s3, s11, 0                                      // 000000001184: 8203800B
	s_bitcmp0_b32 s9, 2                                        // 000000001188: BF0C8209
	s_cselect_b64 vcc, -1, 0                                   // 00000000118C: 85EA80C1
	s_mov_b32 s9, s12                                          // 000000001190: BE89000C
	s_cmp_lg_u32 s8, s12                                       // 000000001194: BF070C08
	s_waitcnt vmcnt(0)                                         // 000000001198: BF8C0F70
	v_mfma_f32_4x4x4_16b_f16 v[2:5], v[12:13], v[10:11], v[2:5]// 00000000119C: D3CA0002 040A150C
	s_waitcnt lgkmcnt(0)                                       // 0000000011A4: BF8CC07F
	v_mov_b64_e32 v[10:11], s[0:1]                             // 0000000011A8: 7E147000
	s_nop 1                                                    // 0000000011AC: BF800001
	v_mfma_f32_4x4x4_16b_f16 v[2:5], v[8:9], v[10:11], v[2:5]  // 0000000011B0: D3CA0002 040A1508
	s_nop 4                                                    // 0000000011B8: BF800004
	v_pk_add_f32 v[10:11], v[2:3], v[2:3]                      // 0000000011BC: D3B2400A 18020502
	v_pk_add_f32 v[12:13], v[4:5], v[4:5]                      // 0000000011C4: D3B2400C 18020904
	v_cndmask_b32_e32 v3, v11, v3, vcc                         // 0000000011CC: 0006070B
	v_cndmask_b32_e32 v2, v10, v2, vcc                         // 0000000011D0: 0004050A
	v_cndmask_b32_e32 v5, v13, v5, vcc                         // 0000000011D4: 000A0B0D
	v_cndmask_b32_e32 v4, v12, v4, vcc                         // 0000000011D8: 0008090C
	s_cbranch_scc1 65499                                       // 0000000011DC: BF85FFDB <mfma_f32_4x4x4f16+0x4c>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 0000000011E0: C00A0002 00000008
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[6:7]                   // 0000000011E8: D2080000 04190006
	v_mov_b32_e32 v10, 0                                       // 0000000011F0: 7E140280
	s_waitcnt lgkmcnt(0)                                       // 0000000011F4: BF8CC07F
	v_mov_b32_e32 v6, s0                                       // 0000000011F8: 7E0C0200
	v_mov_b32_e32 v7, s1                                       // 0000000011FC: 7E0E0201
	v_mov_b32_e32 v8, s2                                       // 000000001200: 7E100202
	v_mov_b32_e32 v9, s3                                       // 000000001204: 7E120203
	s_waitcnt vmcnt(0)                                         // 000000001208: BF8C0F70
	s_nop 0                                                    // 00000000120C: BF800000
	v_mfma_f32_4x4x4_16b_f16 v[6:9], v[6:7], v[8:9], v[2:5]    // 000000001210: D3CA0006 040A1106
	s_nop 4                                                    // 000000001218: BF800004
	global_store_dwordx4 v[0:1], v[6:9], off                   // 00000000121C: DC7C8000 007F0600
	global_load_dwordx4 v[6:9], v10, s[4:5] offset:16          // 000000001224: DC5C8010 0604000A
	s_waitcnt vmcnt(0)                                         // 00000000122C: BF8C0F70
	v_mfma_f32_4x4x4_16b_f16 v[6:9], v[8:9], v[6:7], v[2:5]    // 000000001230: D3CA0006 040A0D08
	s_nop 4                                                    // 000000001238: BF800004
	v_pk_mul_f32 v[4:5], v[4:5], v[8:9]                        // 00000000123C: D3B14004 18021104
	v_pk_mul_f32 v[2:3], v[2:3], v[6:7]                        // 000000001244: D3B14002 18020D02
	global_store_dwordx4 v[0:1], v[2:5], off offset:1024       // 00000000124C: DC7C8400 007F0200
	s_endpgm                                                   // 000000001254: BF810000

0000000000001258 <__clang_ocl_kern_imp_mfma_f32_4x4x4f16>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000001258: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 00000000125C: 26183EFF 000003FF
	v_mov_b32_e32 v11, 0                                       // 000000001264: 7E160280
	v_lshlrev_b32_e32 v10, 4, v12                              // 000000001268: 24141884
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]                 // 00000000126C: D2080002 04290102
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000001274: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 00000000127C: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000001280: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000001284: BE82206A
	s_cbranch_execz 51                                         // 000000001288: BF880033 <__clang_ocl_kern_imp_mfma_f32_4x4x4f16+0x100>
	v_lshlrev_b32_e32 v10, 3, v12                              // 00000000128C: 24141883
	v_lshl_add_u64 v[16:17], v[0:1], 0, v[10:11]               // 000000001290: D2080010 04290100
	global_load_dwordx2 v[12:13], v[16:17], off                // 000000001298: DC548000 0C7F0010
	global_load_dwordx2 v[14:15], v[0:1], off                  // 0000000012A0: DC548000 0E7F0000
	s_mov_b64 s[4:5], 0                                        // 0000000012A8: BE840180
	v_mov_b64_e32 v[16:17], v[0:1]                             // 0000000012AC: 7E207100
	v_lshl_add_u64 v[18:19], v[16:17], 0, v[10:11]             // 0000000012B0: D2080012 04290110
	s_waitcnt vmcnt(0)                                         // 0000000012B8: BF8C0F70
	v_pk_add_f16 v21, v15, v13                                 // 0000000012BC: D38F4015 18021B0F
	v_pk_add_f16 v20, v14, v12                                 // 0000000012C4: D38F4014 1802190E
	global_load_dwordx2 v[22:23], v[18:19], off                // 0000000012CC: DC548000 167F0012
	global_load_dwordx2 v[14:15], v[16:17], off offset:8       // 0000000012D4: DC548008 0E7F0010
	s_add_i32 s0, s6, 1                                        // 0000000012DC: 81008106
	s_bitcmp0_b32 s6, 2                                        // 0000000012E0: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 0000000012E4: 7D940800
	s_mov_b32 s6, s0                                           // 0000000012E8: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 0000000012EC: 858080C1
	v_lshl_add_u64 v[16:17], v[16:17], 0, 8                    // 0000000012F0: D2080010 02210110
	s_or_b64 s[4:5], vcc, s[4:5]                               // 0000000012F8: 8784046A
	s_waitcnt vmcnt(1)                                         // 0000000012FC: BF8C0F71
	v_mfma_f32_4x4x4_16b_f16 v[6:9], v[22:23], v[20:21], v[6:9]// 000000001300: D3CA0006 041A2916
	s_waitcnt vmcnt(0)                                         // 000000001308: BF8C0F70
	s_nop 0                                                    // 00000000130C: BF800000
	v_mfma_f32_4x4x4_16b_f16 v[6:9], v[12:13], v[14:15], v[6:9]// 000000001310: D3CA0006 041A1D0C
	s_nop 4                                                    // 000000001318: BF800004
	v_pk_add_f32 v[18:19], v[6:7], v[6:7]                      // 00000000131C: D3B24012 18020D06
	v_pk_add_f32 v[20:21], v[8:9], v[8:9]                      // 000000001324: D3B24014 18021108
	v_cndmask_b32_e64 v7, v19, v7, s[0:1]                      // 00000000132C: D1000007 00020F13
	v_cndmask_b32_e64 v6, v18, v6, s[0:1]                      // 000000001334: D1000006 00020D12
	v_cndmask_b32_e64 v9, v21, v9, s[0:1]                      // 00000000133C: D1000009 00021315
	v_cndmask_b32_e64 v8, v20, v8, s[0:1]                      // 000000001344: D1000008 00021114
	s_andn2_b64 exec, exec, s[4:5]                             // 00000000134C: 89FE047E
	s_cbranch_execnz 65495                                     // 000000001350: BF89FFD7 <__clang_ocl_kern_imp_mfma_f32_4x4x4f16+0x58>
	s_or_b64 exec, exec, s[4:5]                                // 000000001354: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000001358: 87FE027E
	global_load_dwordx4 v[10:13], v[0:1], off offset:8         // 00000000135C: DC5C8008 0A7F0000
	s_waitcnt vmcnt(0)                                         // 000000001364: BF8C0F70
	v_mfma_f32_4x4x4_16b_f16 v[10:13], v[10:11], v[12:13], v[6:9]// 000000001368: D3CA000A 041A190A
	s_nop 4                                                    // 000000001370: BF800004
	global_store_dwordx4 v[2:3], v[10:13], off                 // 000000001374: DC7C8000 007F0A02
	global_load_dwordx4 v[10:13], v[0:1], off offset:16        // 00000000137C: DC5C8010 0A7F0000
	s_waitcnt vmcnt(0)                                         // 000000001384: BF8C0F70
	v_mfma_f32_4x4x4_16b_f16 v[10:13], v[12:13], v[10:11], v[6:9]// 000000001388: D3CA000A 041A150C
	s_nop 4                                                    // 000000001390: BF800004
	v_pk_mul_f32 v[8:9], v[8:9], v[12:13]                      // 000000001394: D3B14008 18021908
	v_pk_mul_f32 v[6:7], v[6:7], v[10:11]                      // 00000000139C: D3B14006 18021506
	global_store_dwordx4 v[2:3], v[6:9], off offset:1024       // 0000000013A4: DC7C8400 007F0602
	s_waitcnt vmcnt(0)                                         // 0000000013AC: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 0000000013B0: BE801D1E
	s_nop 0                                                    // 0000000013B4: BF800000
	s_nop 0                                                    // 0000000013B8: BF800000
	s_nop 0                                                    // 0000000013BC: BF800000
	s_nop 0                                                    // 0000000013C0: BF800000
	s_nop 0                                                    // 0000000013C4: BF800000
	s_nop 0                                                    // 0000000013C8: BF800000
	s_nop 0                                                    // 0000000013CC: BF800000
	s_nop 0                                                    // 0000000013D0: BF800000
	s_nop 0                                                    // 0000000013D4: BF800000
	s_nop 0                                                    // 0000000013D8: BF800000
	s_nop 0                                                    // 0000000013DC: BF800000
	s_nop 0                                                    // 0000000013E0: BF800000
	s_nop 0                                                    // 0000000013E4: BF800000
	s_nop 0                                                    // 0000000013E8: BF800000
	s_nop 0                                                    // 0000000013EC: BF800000
	s_nop 0                                                    // 0000000013F0: BF800000
	s_nop 0                                                    // 0000000013F4: BF800000
	s_nop 0                                                    // 0000000013F8: BF800000
	s_nop 0                                                    // 0000000013FC: BF800000

0000000000001400 <mfma_f32_16x16x16f16>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000001400: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000001408: C0020200 00000010
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000001410: 240C0084
	v_mov_b32_e32 v7, 0                                        // 000000001414: 7E0E0280
	s_waitcnt lgkmcnt(0)                                       // 000000001418: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[6:7]                     // 00000000141C: DC5C8000 02060006
	s_cmp_lt_i32 s8, 1                                         // 000000001424: BF048108
	s_cbranch_scc1 45                                          // 000000001428: BF85002D <mfma_f32_16x16x16f16+0xe0>
	v_lshlrev_b32_e32 v0, 3, v0                                // 00000000142C: 24000083
	global_load_dwordx2 v[8:9], v0, s[4:5]                     // 000000001430: DC548000 08040000
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000001438: C0060002 00000000
	v_mov_b32_e32 v1, v7                                       // 000000001440: 7E020307
	s_mov_b32 s9, 0                                            // 000000001444: BE890080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000001448: BE820104
	s_mov_b64 s[10:11], s[2:3]                                 // 00000000144C: BE8A0102
	v_lshl_add_u64 v[10:11], s[10:11], 0, v[0:1]               // 000000001450: D208000A 0401000A
	global_load_dwordx2 v[12:13], v[10:11], off                // 000000001458: DC548000 0C7F000A
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000001460: BF8C0071
	v_pk_add_f16 v11, s1, v9                                   // 000000001464: D38F400B 18021201
	v_pk_add_f16 v10, s0, v8                                   // 00000000146C: D38F400A 18021000
	s_load_dwordx2 s[0:1], s[10:11], 0x8                       // 000000001474: C0060005 00000008
	s_add_i32 s12, s9, 1                                       // 00000000147C: 810C8109
	s_add_u32 s2, s10, 8                                       // 000000001480: 8002880A
	s_addc_u32 s3, s11, 0                                      // 000000001484: 8203800B
	s_bitcmp0_b32 s9, 2                                        // 000000001488: BF0C8209
	s_cselect_b64 vcc, -1, 0                                   // 00000000148C: 85EA80C1
	s_mov_b32 s9, s12                                          // 000000001490: BE89000C
	s_cmp_lg_u32 s8, s12                                       // 000000001494: BF070C08
	s_waitcnt vmcnt(0)                                         // 000000001498: BF8C0F70
	v_mfma_f32_16x16x16_f16 v[2:5], v[12:13], v[10:11], v[2:5] // 00000000149C: D3CD0002 040A150C
	s_waitcnt lgkmcnt(0)                                       // 0000000014A4: BF8CC07F
	v_mov_b64_e32 v[10:11], s[0:1]                             // 0000000014A8: 7E147000
	s_nop 1                                                    // 0000000014AC: BF800001
	v_mfma_f32_16x16x16_f16 v[2:5], v[8:9], v[10:11], v[2:5]   // 0000000014B0: D3CD0002 040A1508
	s_nop 6                                                    // 0000000014B8: BF800006
	v_pk_add_f32 v[10:11], v[2:3], v[2:3]                      // 0000000014BC: D3B2400A 18020502
	v_pk_add_f32 v[12:13], v[4:5], v[4:5]                      // 0000000014C4: D3B2400C 18020904
	v_cndmask_b32_e32 v3, v11, v3, vcc                         // 0000000014CC: 0006070B
	v_cndmask_b32_e32 v2, v10, v2, vcc                         // 0000000014D0: 0004050A
	v_cndmask_b32_e32 v5, v13, v5, vcc                         // 0000000014D4: 000A0B0D
	v_cndmask_b32_e32 v4, v12, v4, vcc                         // 0000000014D8: 0008090C
	s_cbranch_scc1 65499                                       // 0000000014DC: BF85FFDB <mfma_f32_16x16x16f16+0x4c>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 0000000014E0: C00A0002 00000008
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[6:7]                   // 0000000014E8: D2080000 04190006
	v_mov_b32_e32 v10, 0                                       // 0000000014F0: 7E140280
	s_waitcnt lgkmcnt(0)                                       // 0000000014F4: BF8CC07F
	v_mov_b32_e32 v6, s0                                       // 0000000014F8: 7E0C0200
	v_mov_b32_e32 v7, s1                                       // 0000000014FC: 7E0E0201
	v_mov_b32_e32 v8, s2                                       // 000000001500: 7E100202
	v_mov_b32_e32 v9, s3                                       // 000000001504: 7E120203
	s_waitcnt vmcnt(0)                                         // 000000001508: BF8C0F70
	s_nop 0                                                    // 00000000150C: BF800000
	v_mfma_f32_16x16x16_f16 v[6:9], v[6:7], v[8:9], v[2:5]     // 000000001510: D3CD0006 040A1106
	s_nop 6                                                    // 000000001518: BF800006
	global_store_dwordx4 v[0:1], v[6:9], off                   // 00000000151C: DC7C8000 007F0600
	global_load_dwordx4 v[6:9], v10, s[4:5] offset:16          // 000000001524: DC5C8010 0604000A
	s_waitcnt vmcnt(0)                                         // 00000000152C: BF8C0F70
	v_mfma_f32_16x16x16_f16 v[6:9], v[8:9], v[6:7], v[2:5]     // 000000001530: D3CD0006 040A0D08
	s_nop 6                                                    // 000000001538: BF800006
	v_pk_mul_f32 v[4:5], v[4:5], v[8:9]                        // 00000000153C: D3B14004 18021104
	v_pk_mul_f32 v[2:3], v[2:3], v[6:7]                        // 000000001544: D3B14002 18020D02
	global_store_dwordx4 v[0:1], v[2:5], off offset:1024       // 00000000154C: DC7C8400 007F0200
	s_endpgm                                                   // 000000001554: BF810000

0000000000001558 <__clang_ocl_kern_imp_mfma_f32_16x16x16f16>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000001558: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 00000000155C: 26183EFF 000003FF
	v_mov_b32_e32 v11, 0                                       // 000000001564: 7E160280
	v_lshlrev_b32_e32 v10, 4, v12                              // 000000001568: 24141884
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]                 // 00000000156C: D2080002 04290102
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000001574: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 00000000157C: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000001580: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000001584: BE82206A
	s_cbranch_execz 50                                         // 000000001588: BF880032 <__clang_ocl_kern_imp_mfma_f32_16x16x16f16+0xfc>
	v_lshlrev_b32_e32 v10, 3, v12                              // 00000000158C: 24141883
	v_lshl_add_u64 v[16:17], v[0:1], 0, v[10:11]               // 000000001590: D2080010 04290100
	global_load_dwordx2 v[12:13], v[16:17], off                // 000000001598: DC548000 0C7F0010
	global_load_dwordx2 v[14:15], v[0:1], off                  // 0000000015A0: DC548000 0E7F0000
	s_mov_b64 s[4:5], 0                                        // 0000000015A8: BE840180
	v_mov_b64_e32 v[16:17], v[0:1]                             // 0000000015AC: 7E207100
	v_lshl_add_u64 v[18:19], v[16:17], 0, v[10:11]             // 0000000015B0: D2080012 04290110
	global_load_dwordx2 v[18:19], v[18:19], off                // 0000000015B8: DC548000 127F0012
	s_waitcnt vmcnt(1)                                         // 0000000015C0: BF8C0F71
	v_pk_add_f16 v21, v15, v13                                 // 0000000015C4: D38F4015 18021B0F
	v_pk_add_f16 v20, v14, v12                                 // 0000000015CC: D38F4014 1802190E
	global_load_dwordx2 v[14:15], v[16:17], off offset:8       // 0000000015D4: DC548008 0E7F0010
	s_add_i32 s0, s6, 1                                        // 0000000015DC: 81008106
	s_bitcmp0_b32 s6, 2                                        // 0000000015E0: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 0000000015E4: 7D940800
	s_mov_b32 s6, s0                                           // 0000000015E8: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 0000000015EC: 858080C1
	v_lshl_add_u64 v[16:17], v[16:17], 0, 8                    // 0000000015F0: D2080010 02210110
	s_or_b64 s[4:5], vcc, s[4:5]                               // 0000000015F8: 8784046A
	s_waitcnt vmcnt(1)                                         // 0000000015FC: BF8C0F71
	v_mfma_f32_16x16x16_f16 v[6:9], v[18:19], v[20:21], v[6:9] // 000000001600: D3CD0006 041A2912
	s_waitcnt vmcnt(0)                                         // 000000001608: BF8C0F70
	v_mfma_f32_16x16x16_f16 v[6:9], v[12:13], v[14:15], v[6:9] // 00000000160C: D3CD0006 041A1D0C
	s_nop 6                                                    // 000000001614: BF800006
	v_pk_add_f32 v[18:19], v[6:7], v[6:7]                      // 000000001618: D3B24012 18020D06
	v_pk_add_f32 v[20:21], v[8:9], v[8:9]                      // 000000001620: D3B24014 18021108
	v_cndmask_b32_e64 v7, v19, v7, s[0:1]                      // 000000001628: D1000007 00020F13
	v_cndmask_b32_e64 v6, v18, v6, s[0:1]                      // 000000001630: D1000006 00020D12
	v_cndmask_b32_e64 v9, v21, v9, s[0:1]                      // 000000001638: D1000009 00021315
	v_cndmask_b32_e64 v8, v20, v8, s[0:1]                      // 000000001640: D1000008 00021114
	s_andn2_b64 exec, exec, s[4:5]                             // 000000001648: 89FE047E
	s_cbranch_execnz 65496                                     // 00000000164C: BF89FFD8 <__clang_ocl_kern_imp_mfma_f32_16x16x16f16+0x58>
	s_or_b64 exec, exec, s[4:5]                                // 000000001650: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000001654: 87FE027E
	global_load_dwordx4 v[10:13], v[0:1], off offset:8         // 000000001658: DC5C8008 0A7F0000
	s_waitcnt vmcnt(0)                                         // 000000001660: BF8C0F70
	v_mfma_f32_16x16x16_f16 v[10:13], v[10:11], v[12:13], v[6:9]// 000000001664: D3CD000A 041A190A
	s_nop 6                                                    // 00000000166C: BF800006
	global_store_dwordx4 v[2:3], v[10:13], off                 // 000000001670: DC7C8000 007F0A02
	global_load_dwordx4 v[10:13], v[0:1], off offset:16        // 000000001678: DC5C8010 0A7F0000
	s_waitcnt vmcnt(0)                                         // 000000001680: BF8C0F70
	v_mfma_f32_16x16x16_f16 v[10:13], v[12:13], v[10:11], v[6:9]// 000000001684: D3CD000A 041A150C
	s_nop 6                                                    // 00000000168C: BF800006
	v_pk_mul_f32 v[8:9], v[8:9], v[12:13]                      // 000000001690: D3B14008 18021908
	v_pk_mul_f32 v[6:7], v[6:7], v[10:11]                      // 000000001698: D3B14006 18021506
	global_store_dwordx4 v[2:3], v[6:9], off offset:1024       // 0000000016A0: DC7C8400 007F0602
	s_waitcnt vmcnt(0)                                         // 0000000016A8: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 0000000016AC: BE801D1E
	s_nop 0                                                    // 0000000016B0: BF800000
	s_nop 0                                                    // 0000000016B4: BF800000
	s_nop 0                                                    // 0000000016B8: BF800000
	s_nop 0                                                    // 0000000016BC: BF800000
	s_nop 0                                                    // 0000000016C0: BF800000
	s_nop 0                                                    // 0000000016C4: BF800000
	s_nop 0                                                    // 0000000016C8: BF800000
	s_nop 0                                                    // 0000000016CC: BF800000
	s_nop 0                                                    // 0000000016D0: BF800000
	s_nop 0                                                    // 0000000016D4: BF800000
	s_nop 0                                                    // 0000000016D8: BF800000
	s_nop 0                                                    // 0000000016DC: BF800000
	s_nop 0                                                    // 0000000016E0: BF800000
	s_nop 0                                                    // 0000000016E4: BF800000
	s_nop 0                                                    // 0000000016E8: BF800000
	s_nop 0                                                    // 0000000016EC: BF800000
	s_nop 0                                                    // 0000000016F0: BF800000
	s_nop 0                                                    // 0000000016F4: BF800000
	s_nop 0                                                    // 0000000016F8: BF800000
	s_nop 0                                                    // 0000000016FC: BF800000

0000000000001700 <mfma_f32_32x32x8f16>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000001700: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000001708: C0020200 00000010
	v_lshlrev_b32_e32 v18, 6, v0                               // 000000001710: 24240086
	v_mov_b32_e32 v19, 0                                       // 000000001714: 7E260280
	s_waitcnt lgkmcnt(0)                                       // 000000001718: BF8CC07F
	global_load_dwordx4 v[14:17], v18, s[6:7] offset:48        // 00000000171C: DC5C8030 0E060012
	global_load_dwordx4 v[10:13], v18, s[6:7] offset:32        // 000000001724: DC5C8020 0A060012
	global_load_dwordx4 v[6:9], v18, s[6:7] offset:16          // 00000000172C: DC5C8010 06060012
	global_load_dwordx4 v[2:5], v18, s[6:7]                    // 000000001734: DC5C8000 02060012
	s_cmp_lt_i32 s8, 1                                         // 00000000173C: BF048108
	v_lshl_add_u64 v[34:35], s[6:7], 0, v[18:19]               // 000000001740: D2080022 04490006
	s_cbranch_scc1 67                                          // 000000001748: BF850043 <mfma_f32_32x32x8f16+0x158>
	v_lshlrev_b32_e32 v18, 3, v0                               // 00000000174C: 24240083
	global_load_dwordx2 v[0:1], v18, s[4:5]                    // 000000001750: DC548000 00040012
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000001758: C0060002 00000000
	s_mov_b32 s6, 0                                            // 000000001760: BE860080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000001764: BE820104
	v_lshl_add_u64 v[20:21], s[2:3], 0, v[18:19]               // 000000001768: D2080014 04490002
	global_load_dwordx2 v[22:23], v[20:21], off                // 000000001770: DC548000 167F0014
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000001778: BF8C0071
	v_pk_add_f16 v21, s1, v1                                   // 00000000177C: D38F4015 18020201
	v_pk_add_f16 v20, s0, v0                                   // 000000001784: D38F4014 18020000
	s_load_dwordx2 s[0:1], s[2:3], 0x8                         // 00000000178C: C0060001 00000008
	s_add_i32 s7, s6, 1                                        // 000000001794: 81078106
	s_add_u32 s2, s2, 8                                        // 000000001798: 80028802
	s_addc_u32 s3, s3, 0                                       // 00000000179C: 82038003
	s_bitcmp0_b32 s6, 2                                        // 0000000017A0: BF0C8206
	s_cselect_b64 vcc, -1, 0                                   // 0000000017A4: 85EA80C1
	s_mov_b32 s6, s7                                           // 0000000017A8: BE860007
	s_cmp_lg_u32 s8, s7                                        // 0000000017AC: BF070708
	s_waitcnt vmcnt(0)                                         // 0000000017B0: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[2:17], v[22:23], v[20:21], v[2:17]// 0000000017B4: D3CC0002 040A2916
	s_waitcnt lgkmcnt(0)                                       // 0000000017BC: BF8CC07F
	v_mov_b64_e32 v[20:21], s[0:1]                             // 0000000017C0: 7E287000
	s_nop 1                                                    // 0000000017C4: BF800001
	v_mfma_f32_32x32x8_f16 v[2:17], v[0:1], v[20:21], v[2:17]  // 0000000017C8: D3CC0002 040A2900
	s_nop 10                                                   // 0000000017D0: BF80000A
	v_pk_add_f32 v[20:21], v[2:3], v[2:3]                      // 0000000017D4: D3B24014 18020502
	v_pk_add_f32 v[22:23], v[4:5], v[4:5]                      // 0000000017DC: D3B24016 18020904
	v_pk_add_f32 v[24:25], v[6:7], v[6:7]                      // 0000000017E4: D3B24018 18020D06
	v_pk_add_f32 v[26:27], v[8:9], v[8:9]                      // 0000000017EC: D3B2401A 18021108
	v_pk_add_f32 v[28:29], v[10:11], v[10:11]                  // 0000000017F4: D3B2401C 1802150A
	v_pk_add_f32 v[30:31], v[12:13], v[12:13]                  // 0000000017FC: D3B2401E 1802190C
	v_pk_add_f32 v[32:33], v[14:15], v[14:15]                  // 000000001804: D3B24020 18021D0E
	v_pk_add_f32 v[36:37], v[16:17], v[16:17]                  // 00000000180C: D3B24024 18022110
	v_cndmask_b32_e32 v3, v21, v3, vcc                         // 000000001814: 00060715
	v_cndmask_b32_e32 v2, v20, v2, vcc                         // 000000001818: 00040514
	v_cndmask_b32_e32 v17, v37, v17, vcc                       // 00000000181C: 00222325
	v_cndmask_b32_e32 v16, v36, v16, vcc                       // 000000001820: 00202124
	v_cndmask_b32_e32 v15, v33, v15, vcc                       // 000000001824: 001E1F21
	v_cndmask_b32_e32 v14, v32, v14, vcc                       // 000000001828: 001C1D20
	v_cndmask_b32_e32 v13, v31, v13, vcc                       // 00000000182C: 001A1B1F
	v_cndmask_b32_e32 v12, v30, v12, vcc                       // 000000001830: 0018191E
	v_cndmask_b32_e32 v11, v29, v11, vcc                       // 000000001834: 0016171D
	v_cndmask_b32_e32 v10, v28, v10, vcc                       // 000000001838: 0014151C
	v_cndmask_b32_e32 v9, v27, v9, vcc                         // 00000000183C: 0012131B
	v_cndmask_b32_e32 v8, v26, v8, vcc                         // 000000001840: 0010111A
	v_cndmask_b32_e32 v7, v25, v7, vcc                         // 000000001844: 000E0F19
	v_cndmask_b32_e32 v6, v24, v6, vcc                         // 000000001848: 000C0D18
	v_cndmask_b32_e32 v5, v23, v5, vcc                         // 00000000184C: 000A0B17
	v_cndmask_b32_e32 v4, v22, v4, vcc                         // 000000001850: 00080916
	s_cbranch_scc1 65476                                       // 000000001854: BF85FFC4 <mfma_f32_32x32x8f16+0x68>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 000000001858: C00A0002 00000008
	v_mov_b32_e32 v0, 0                                        // 000000001860: 7E000280
	s_waitcnt lgkmcnt(0)                                       // 000000001864: BF8CC07F
	v_mov_b32_e32 v36, s0                                      // 000000001868: 7E480200
	v_mov_b32_e32 v37, s1                                      // 00000000186C: 7E4A0201
	v_mov_b32_e32 v38, s2                                      // 000000001870: 7E4C0202
	v_mov_b32_e32 v39, s3                                      // 000000001874: 7E4E0203
	s_mov_b64 s[0:1], 0x1000                                   // 000000001878: BE8001FF 00001000
	s_waitcnt vmcnt(0)                                         // 000000001880: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[18:33], v[36:37], v[38:39], v[2:17]// 000000001884: D3CC0012 040A4D24
	v_lshl_add_u64 v[36:37], v[34:35], 0, s[0:1]               // 00000000188C: D2080024 00010122
	s_nop 9                                                    // 000000001894: BF800009
	global_store_dwordx4 v[34:35], v[30:33], off offset:48     // 000000001898: DC7C8030 007F1E22
	global_store_dwordx4 v[34:35], v[26:29], off offset:32     // 0000000018A0: DC7C8020 007F1A22
	global_store_dwordx4 v[34:35], v[22:25], off offset:16     // 0000000018A8: DC7C8010 007F1622
	global_store_dwordx4 v[34:35], v[18:21], off               // 0000000018B0: DC7C8000 007F1222
	global_load_dwordx4 v[38:41], v0, s[4:5] offset:16         // 0000000018B8: DC5C8010 26040000
	v_add_co_u32_e32 v0, vcc, 0x1000, v34                      // 0000000018C0: 320044FF 00001000
	s_waitcnt vmcnt(0)                                         // 0000000018C8: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[18:33], v[40:41], v[38:39], v[2:17]// 0000000018CC: D3CC0012 040A4D28
	v_addc_co_u32_e32 v1, vcc, 0, v35, vcc                     // 0000000018D4: 38024680
	s_nop 9                                                    // 0000000018D8: BF800009
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 0000000018DC: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 0000000018E4: D3B1400E 18023D0E
	v_pk_mul_f32 v[4:5], v[4:5], v[20:21]                      // 0000000018EC: D3B14004 18022904
	v_pk_mul_f32 v[8:9], v[8:9], v[24:25]                      // 0000000018F4: D3B14008 18023108
	v_pk_mul_f32 v[6:7], v[6:7], v[22:23]                      // 0000000018FC: D3B14006 18022D06
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000001904: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 00000000190C: D3B1400A 1802350A
	v_pk_mul_f32 v[2:3], v[2:3], v[18:19]                      // 000000001914: D3B14002 18022502
	global_store_dwordx4 v[36:37], v[14:17], off offset:48     // 00000000191C: DC7C8030 007F0E24
	global_store_dwordx4 v[36:37], v[10:13], off offset:32     // 000000001924: DC7C8020 007F0A24
	global_store_dwordx4 v[36:37], v[6:9], off offset:16       // 00000000192C: DC7C8010 007F0624
	global_store_dwordx4 v[0:1], v[2:5], off                   // 000000001934: DC7C8000 007F0200
	s_endpgm                                                   // 00000000193C: BF810000

0000000000001940 <__clang_ocl_kern_imp_mfma_f32_32x32x8f16>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000001940: BF8C0000
	v_and_b32_e32 v24, 0x3ff, v31                              // 000000001944: 26303EFF 000003FF
	v_mov_b32_e32 v23, 0                                       // 00000000194C: 7E2E0280
	v_lshlrev_b32_e32 v22, 6, v24                              // 000000001950: 242C3086
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[22:23]                 // 000000001954: D2080002 04590102
	global_load_dwordx4 v[18:21], v[2:3], off offset:48        // 00000000195C: DC5C8030 127F0002
	global_load_dwordx4 v[14:17], v[2:3], off offset:32        // 000000001964: DC5C8020 0E7F0002
	global_load_dwordx4 v[10:13], v[2:3], off offset:16        // 00000000196C: DC5C8010 0A7F0002
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000001974: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 00000000197C: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000001980: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000001984: BE82206A
	s_cbranch_execz 86                                         // 000000001988: BF880056 <__clang_ocl_kern_imp_mfma_f32_32x32x8f16+0x1a4>
	v_lshlrev_b32_e32 v22, 3, v24                              // 00000000198C: 242C3083
	v_lshl_add_u64 v[28:29], v[0:1], 0, v[22:23]               // 000000001990: D208001C 04590100
	global_load_dwordx2 v[24:25], v[28:29], off                // 000000001998: DC548000 187F001C
	global_load_dwordx2 v[26:27], v[0:1], off                  // 0000000019A0: DC548000 1A7F0000
	s_mov_b64 s[4:5], 0                                        // 0000000019A8: BE840180
	v_mov_b64_e32 v[28:29], v[0:1]                             // 0000000019AC: 7E387100
	v_lshl_add_u64 v[30:31], v[28:29], 0, v[22:23]             // 0000000019B0: D208001E 0459011C
	s_waitcnt vmcnt(0)                                         // 0000000019B8: BF8C0F70
	v_pk_add_f16 v33, v27, v25                                 // 0000000019BC: D38F4021 1802331B
	v_pk_add_f16 v32, v26, v24                                 // 0000000019C4: D38F4020 1802311A
	global_load_dwordx2 v[34:35], v[30:31], off                // 0000000019CC: DC548000 227F001E
	global_load_dwordx2 v[26:27], v[28:29], off offset:8       // 0000000019D4: DC548008 1A7F001C
	s_add_i32 s0, s6, 1                                        // 0000000019DC: 81008106
	s_bitcmp0_b32 s6, 2                                        // 0000000019E0: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 0000000019E4: 7D940800
	s_mov_b32 s6, s0                                           // 0000000019E8: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 0000000019EC: 858080C1
	v_lshl_add_u64 v[28:29], v[28:29], 0, 8                    // 0000000019F0: D208001C 0221011C
	s_or_b64 s[4:5], vcc, s[4:5]                               // 0000000019F8: 8784046A
	s_waitcnt vmcnt(1)                                         // 0000000019FC: BF8C0F71
	v_mfma_f32_32x32x8_f16 v[6:21], v[34:35], v[32:33], v[6:21]// 000000001A00: D3CC0006 041A4122
	s_waitcnt vmcnt(0)                                         // 000000001A08: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[6:21], v[24:25], v[26:27], v[6:21]// 000000001A0C: D3CC0006 041A3518
	s_nop 10                                                   // 000000001A14: BF80000A
	v_pk_add_f32 v[30:31], v[6:7], v[6:7]                      // 000000001A18: D3B2401E 18020D06
	v_pk_add_f32 v[32:33], v[8:9], v[8:9]                      // 000000001A20: D3B24020 18021108
	v_pk_add_f32 v[34:35], v[10:11], v[10:11]                  // 000000001A28: D3B24022 1802150A
	v_pk_add_f32 v[36:37], v[12:13], v[12:13]                  // 000000001A30: D3B24024 1802190C
	v_pk_add_f32 v[38:39], v[14:15], v[14:15]                  // 000000001A38: D3B24026 18021D0E
	v_pk_add_f32 v[48:49], v[16:17], v[16:17]                  // 000000001A40: D3B24030 18022110
	v_pk_add_f32 v[50:51], v[18:19], v[18:19]                  // 000000001A48: D3B24032 18022512
	v_pk_add_f32 v[52:53], v[20:21], v[20:21]                  // 000000001A50: D3B24034 18022914
	v_cndmask_b32_e64 v7, v31, v7, s[0:1]                      // 000000001A58: D1000007 00020F1F
	v_cndmask_b32_e64 v6, v30, v6, s[0:1]                      // 000000001A60: D1000006 00020D1E
	v_cndmask_b32_e64 v21, v53, v21, s[0:1]                    // 000000001A68: D1000015 00022B35
	v_cndmask_b32_e64 v20, v52, v20, s[0:1]                    // 000000001A70: D1000014 00022934
	v_cndmask_b32_e64 v19, v51, v19, s[0:1]                    // 000000001A78: D1000013 00022733
	v_cndmask_b32_e64 v18, v50, v18, s[0:1]                    // 000000001A80: D1000012 00022532
	v_cndmask_b32_e64 v17, v49, v17, s[0:1]                    // 000000001A88: D1000011 00022331
	v_cndmask_b32_e64 v16, v48, v16, s[0:1]                    // 000000001A90: D1000010 00022130
	v_cndmask_b32_e64 v15, v39, v15, s[0:1]                    // 000000001A98: D100000F 00021F27
	v_cndmask_b32_e64 v14, v38, v14, s[0:1]                    // 000000001AA0: D100000E 00021D26
	v_cndmask_b32_e64 v13, v37, v13, s[0:1]                    // 000000001AA8: D100000D 00021B25
	v_cndmask_b32_e64 v12, v36, v12, s[0:1]                    // 000000001AB0: D100000C 00021924
	v_cndmask_b32_e64 v11, v35, v11, s[0:1]                    // 000000001AB8: D100000B 00021723
	v_cndmask_b32_e64 v10, v34, v10, s[0:1]                    // 000000001AC0: D100000A 00021522
	v_cndmask_b32_e64 v9, v33, v9, s[0:1]                      // 000000001AC8: D1000009 00021321
	v_cndmask_b32_e64 v8, v32, v8, s[0:1]                      // 000000001AD0: D1000008 00021120
	s_andn2_b64 exec, exec, s[4:5]                             // 000000001AD8: 89FE047E
	s_cbranch_execnz 65460                                     // 000000001ADC: BF89FFB4 <__clang_ocl_kern_imp_mfma_f32_32x32x8f16+0x70>
	s_or_b64 exec, exec, s[4:5]                                // 000000001AE0: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000001AE4: 87FE027E
	global_load_dwordx4 v[48:51], v[0:1], off offset:8         // 000000001AE8: DC5C8008 307F0000
	s_mov_b64 s[0:1], 0x1000                                   // 000000001AF0: BE8001FF 00001000
	v_add_co_u32_e32 v4, vcc, 0x1000, v2                       // 000000001AF8: 320804FF 00001000
	v_lshl_add_u64 v[38:39], v[2:3], 0, s[0:1]                 // 000000001B00: D2080026 00010102
	s_nop 0                                                    // 000000001B08: BF800000
	v_addc_co_u32_e32 v5, vcc, 0, v3, vcc                      // 000000001B0C: 380A0680
	s_waitcnt vmcnt(0)                                         // 000000001B10: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[22:37], v[48:49], v[50:51], v[6:21]// 000000001B14: D3CC0016 041A6530
	s_nop 10                                                   // 000000001B1C: BF80000A
	global_store_dwordx4 v[2:3], v[34:37], off offset:48       // 000000001B20: DC7C8030 007F2202
	global_store_dwordx4 v[2:3], v[30:33], off offset:32       // 000000001B28: DC7C8020 007F1E02
	global_store_dwordx4 v[2:3], v[26:29], off offset:16       // 000000001B30: DC7C8010 007F1A02
	global_store_dwordx4 v[2:3], v[22:25], off                 // 000000001B38: DC7C8000 007F1602
	global_load_dwordx4 v[48:51], v[0:1], off offset:16        // 000000001B40: DC5C8010 307F0000
	s_waitcnt vmcnt(0)                                         // 000000001B48: BF8C0F70
	v_mfma_f32_32x32x8_f16 v[22:37], v[50:51], v[48:49], v[6:21]// 000000001B4C: D3CC0016 041A6132
	s_nop 10                                                   // 000000001B54: BF80000A
	v_pk_mul_f32 v[20:21], v[20:21], v[36:37]                  // 000000001B58: D3B14014 18024914
	v_pk_mul_f32 v[18:19], v[18:19], v[34:35]                  // 000000001B60: D3B14012 18024512
	v_pk_mul_f32 v[2:3], v[8:9], v[24:25]                      // 000000001B68: D3B14002 18023108
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000001B70: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 000000001B78: D3B1400A 1802350A
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 000000001B80: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 000000001B88: D3B1400E 18023D0E
	v_pk_mul_f32 v[0:1], v[6:7], v[22:23]                      // 000000001B90: D3B14000 18022D06
	global_store_dwordx4 v[38:39], v[18:21], off offset:48     // 000000001B98: DC7C8030 007F1226
	global_store_dwordx4 v[38:39], v[14:17], off offset:32     // 000000001BA0: DC7C8020 007F0E26
	global_store_dwordx4 v[38:39], v[10:13], off offset:16     // 000000001BA8: DC7C8010 007F0A26
	global_store_dwordx4 v[4:5], v[0:3], off                   // 000000001BB0: DC7C8000 007F0004
	s_waitcnt vmcnt(0)                                         // 000000001BB8: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000001BBC: BE801D1E
	s_nop 0                                                    // 000000001BC0: BF800000
	s_nop 0                                                    // 000000001BC4: BF800000
	s_nop 0                                                    // 000000001BC8: BF800000
	s_nop 0                                                    // 000000001BCC: BF800000
	s_nop 0                                                    // 000000001BD0: BF800000
	s_nop 0                                                    // 000000001BD4: BF800000
	s_nop 0                                                    // 000000001BD8: BF800000
	s_nop 0                                                    // 000000001BDC: BF800000
	s_nop 0                                                    // 000000001BE0: BF800000
	s_nop 0                                                    // 000000001BE4: BF800000
	s_nop 0                                                    // 000000001BE8: BF800000
	s_nop 0                                                    // 000000001BEC: BF800000
	s_nop 0                                                    // 000000001BF0: BF800000
	s_nop 0                                                    // 000000001BF4: BF800000
	s_nop 0                                                    // 000000001BF8: BF800000
	s_nop 0                                                    // 000000001BFC: BF800000

0000000000001c00 <mfma_f32_16x16x4f16>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000001C00: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000001C08: C0020200 00000010
	v_lshlrev_b32_e32 v18, 6, v0                               // 000000001C10: 24240086
	v_mov_b32_e32 v19, 0                                       // 000000001C14: 7E260280
	s_waitcnt lgkmcnt(0)                                       // 000000001C18: BF8CC07F
	global_load_dwordx4 v[14:17], v18, s[6:7] offset:48        // 000000001C1C: DC5C8030 0E060012
	global_load_dwordx4 v[10:13], v18, s[6:7] offset:32        // 000000001C24: DC5C8020 0A060012
	global_load_dwordx4 v[6:9], v18, s[6:7] offset:16          // 000000001C2C: DC5C8010 06060012
	global_load_dwordx4 v[2:5], v18, s[6:7]                    // 000000001C34: DC5C8000 02060012
	s_cmp_lt_i32 s8, 1                                         // 000000001C3C: BF048108
	v_lshl_add_u64 v[34:35], s[6:7], 0, v[18:19]               // 000000001C40: D2080022 04490006
	s_cbranch_scc1 67                                          // 000000001C48: BF850043 <mfma_f32_16x16x4f16+0x158>
	v_lshlrev_b32_e32 v18, 3, v0                               // 000000001C4C: 24240083
	global_load_dwordx2 v[0:1], v18, s[4:5]                    // 000000001C50: DC548000 00040012
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000001C58: C0060002 00000000
	s_mov_b32 s6, 0                                            // 000000001C60: BE860080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000001C64: BE820104
	v_lshl_add_u64 v[20:21], s[2:3], 0, v[18:19]               // 000000001C68: D2080014 04490002
	global_load_dwordx2 v[22:23], v[20:21], off                // 000000001C70: DC548000 167F0014
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000001C78: BF8C0071
	v_pk_add_f16 v21, s1, v1                                   // 000000001C7C: D38F4015 18020201
	v_pk_add_f16 v20, s0, v0                                   // 000000001C84: D38F4014 18020000
	s_load_dwordx2 s[0:1], s[2:3], 0x8                         // 000000001C8C: C0060001 00000008
	s_add_i32 s7, s6, 1                                        // 000000001C94: 81078106
	s_add_u32 s2, s2, 8                                        // 000000001C98: 80028802
	s_addc_u32 s3, s3, 0                                       // 000000001C9C: 82038003
	s_bitcmp0_b32 s6, 2                                        // 000000001CA0: BF0C8206
	s_cselect_b64 vcc, -1, 0                                   // 000000001CA4: 85EA80C1
	s_mov_b32 s6, s7                                           // 000000001CA8: BE860007
	s_cmp_lg_u32 s8, s7                                        // 000000001CAC: BF070708
	s_waitcnt vmcnt(0)                                         // 000000001CB0: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[2:17], v[22:23], v[20:21], v[2:17]// 000000001CB4: D3C90002 040A2916
	s_waitcnt lgkmcnt(0)                                       // 000000001CBC: BF8CC07F
	v_mov_b64_e32 v[20:21], s[0:1]                             // 000000001CC0: 7E287000
	s_nop 1                                                    // 000000001CC4: BF800001
	v_mfma_f32_16x16x4_4b_f16 v[2:17], v[0:1], v[20:21], v[2:17]// 000000001CC8: D3C90002 040A2900
	s_nop 10                                                   // 000000001CD0: BF80000A
	v_pk_add_f32 v[20:21], v[2:3], v[2:3]                      // 000000001CD4: D3B24014 18020502
	v_pk_add_f32 v[22:23], v[4:5], v[4:5]                      // 000000001CDC: D3B24016 18020904
	v_pk_add_f32 v[24:25], v[6:7], v[6:7]                      // 000000001CE4: D3B24018 18020D06
	v_pk_add_f32 v[26:27], v[8:9], v[8:9]                      // 000000001CEC: D3B2401A 18021108
	v_pk_add_f32 v[28:29], v[10:11], v[10:11]                  // 000000001CF4: D3B2401C 1802150A
	v_pk_add_f32 v[30:31], v[12:13], v[12:13]                  // 000000001CFC: D3B2401E 1802190C
	v_pk_add_f32 v[32:33], v[14:15], v[14:15]                  // 000000001D04: D3B24020 18021D0E
	v_pk_add_f32 v[36:37], v[16:17], v[16:17]                  // 000000001D0C: D3B24024 18022110
	v_cndmask_b32_e32 v3, v21, v3, vcc                         // 000000001D14: 00060715
	v_cndmask_b32_e32 v2, v20, v2, vcc                         // 000000001D18: 00040514
	v_cndmask_b32_e32 v17, v37, v17, vcc                       // 000000001D1C: 00222325
	v_cndmask_b32_e32 v16, v36, v16, vcc                       // 000000001D20: 00202124
	v_cndmask_b32_e32 v15, v33, v15, vcc                       // 000000001D24: 001E1F21
	v_cndmask_b32_e32 v14, v32, v14, vcc                       // 000000001D28: 001C1D20
	v_cndmask_b32_e32 v13, v31, v13, vcc                       // 000000001D2C: 001A1B1F
	v_cndmask_b32_e32 v12, v30, v12, vcc                       // 000000001D30: 0018191E
	v_cndmask_b32_e32 v11, v29, v11, vcc                       // 000000001D34: 0016171D
	v_cndmask_b32_e32 v10, v28, v10, vcc                       // 000000001D38: 0014151C
	v_cndmask_b32_e32 v9, v27, v9, vcc                         // 000000001D3C: 0012131B
	v_cndmask_b32_e32 v8, v26, v8, vcc                         // 000000001D40: 0010111A
	v_cndmask_b32_e32 v7, v25, v7, vcc                         // 000000001D44: 000E0F19
	v_cndmask_b32_e32 v6, v24, v6, vcc                         // 000000001D48: 000C0D18
	v_cndmask_b32_e32 v5, v23, v5, vcc                         // 000000001D4C: 000A0B17
	v_cndmask_b32_e32 v4, v22, v4, vcc                         // 000000001D50: 00080916
	s_cbranch_scc1 65476                                       // 000000001D54: BF85FFC4 <mfma_f32_16x16x4f16+0x68>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 000000001D58: C00A0002 00000008
	v_mov_b32_e32 v0, 0                                        // 000000001D60: 7E000280
	s_waitcnt lgkmcnt(0)                                       // 000000001D64: BF8CC07F
	v_mov_b32_e32 v36, s0                                      // 000000001D68: 7E480200
	v_mov_b32_e32 v37, s1                                      // 000000001D6C: 7E4A0201
	v_mov_b32_e32 v38, s2                                      // 000000001D70: 7E4C0202
	v_mov_b32_e32 v39, s3                                      // 000000001D74: 7E4E0203
	s_mov_b64 s[0:1], 0x1000                                   // 000000001D78: BE8001FF 00001000
	s_waitcnt vmcnt(0)                                         // 000000001D80: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[18:33], v[36:37], v[38:39], v[2:17]// 000000001D84: D3C90012 040A4D24
	v_lshl_add_u64 v[36:37], v[34:35], 0, s[0:1]               // 000000001D8C: D2080024 00010122
	s_nop 9                                                    // 000000001D94: BF800009
	global_store_dwordx4 v[34:35], v[30:33], off offset:48     // 000000001D98: DC7C8030 007F1E22
	global_store_dwordx4 v[34:35], v[26:29], off offset:32     // 000000001DA0: DC7C8020 007F1A22
	global_store_dwordx4 v[34:35], v[22:25], off offset:16     // 000000001DA8: DC7C8010 007F1622
	global_store_dwordx4 v[34:35], v[18:21], off               // 000000001DB0: DC7C8000 007F1222
	global_load_dwordx4 v[38:41], v0, s[4:5] offset:16         // 000000001DB8: DC5C8010 26040000
	v_add_co_u32_e32 v0, vcc, 0x1000, v34                      // 000000001DC0: 320044FF 00001000
	s_waitcnt vmcnt(0)                                         // 000000001DC8: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[18:33], v[40:41], v[38:39], v[2:17]// 000000001DCC: D3C90012 040A4D28
	v_addc_co_u32_e32 v1, vcc, 0, v35, vcc                     // 000000001DD4: 38024680
	s_nop 9                                                    // 000000001DD8: BF800009
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 000000001DDC: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 000000001DE4: D3B1400E 18023D0E
	v_pk_mul_f32 v[4:5], v[4:5], v[20:21]                      // 000000001DEC: D3B14004 18022904
	v_pk_mul_f32 v[8:9], v[8:9], v[24:25]                      // 000000001DF4: D3B14008 18023108
	v_pk_mul_f32 v[6:7], v[6:7], v[22:23]                      // 000000001DFC: D3B14006 18022D06
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000001E04: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 000000001E0C: D3B1400A 1802350A
	v_pk_mul_f32 v[2:3], v[2:3], v[18:19]                      // 000000001E14: D3B14002 18022502
	global_store_dwordx4 v[36:37], v[14:17], off offset:48     // 000000001E1C: DC7C8030 007F0E24
	global_store_dwordx4 v[36:37], v[10:13], off offset:32     // 000000001E24: DC7C8020 007F0A24
	global_store_dwordx4 v[36:37], v[6:9], off offset:16       // 000000001E2C: DC7C8010 007F0624
	global_store_dwordx4 v[0:1], v[2:5], off                   // 000000001E34: DC7C8000 007F0200
	s_endpgm                                                   // 000000001E3C: BF810000

0000000000001e40 <__clang_ocl_kern_imp_mfma_f32_16x16x4f16>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000001E40: BF8C0000
	v_and_b32_e32 v24, 0x3ff, v31                              // 000000001E44: 26303EFF 000003FF
	v_mov_b32_e32 v23, 0                                       // 000000001E4C: 7E2E0280
	v_lshlrev_b32_e32 v22, 6, v24                              // 000000001E50: 242C3086
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[22:23]                 // 000000001E54: D2080002 04590102
	global_load_dwordx4 v[18:21], v[2:3], off offset:48        // 000000001E5C: DC5C8030 127F0002
	global_load_dwordx4 v[14:17], v[2:3], off offset:32        // 000000001E64: DC5C8020 0E7F0002
	global_load_dwordx4 v[10:13], v[2:3], off offset:16        // 000000001E6C: DC5C8010 0A7F0002
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000001E74: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 000000001E7C: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000001E80: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000001E84: BE82206A
	s_cbranch_execz 86                                         // 000000001E88: BF880056 <__clang_ocl_kern_imp_mfma_f32_16x16x4f16+0x1a4>
	v_lshlrev_b32_e32 v22, 3, v24                              // 000000001E8C: 242C3083
	v_lshl_add_u64 v[28:29], v[0:1], 0, v[22:23]               // 000000001E90: D208001C 04590100
	global_load_dwordx2 v[24:25], v[28:29], off                // 000000001E98: DC548000 187F001C
	global_load_dwordx2 v[26:27], v[0:1], off                  // 000000001EA0: DC548000 1A7F0000
	s_mov_b64 s[4:5], 0                                        // 000000001EA8: BE840180
	v_mov_b64_e32 v[28:29], v[0:1]                             // 000000001EAC: 7E387100
	v_lshl_add_u64 v[30:31], v[28:29], 0, v[22:23]             // 000000001EB0: D208001E 0459011C
	s_waitcnt vmcnt(0)                                         // 000000001EB8: BF8C0F70
	v_pk_add_f16 v33, v27, v25                                 // 000000001EBC: D38F4021 1802331B
	v_pk_add_f16 v32, v26, v24                                 // 000000001EC4: D38F4020 1802311A
	global_load_dwordx2 v[34:35], v[30:31], off                // 000000001ECC: DC548000 227F001E
	global_load_dwordx2 v[26:27], v[28:29], off offset:8       // 000000001ED4: DC548008 1A7F001C
	s_add_i32 s0, s6, 1                                        // 000000001EDC: 81008106
	s_bitcmp0_b32 s6, 2                                        // 000000001EE0: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 000000001EE4: 7D940800
	s_mov_b32 s6, s0                                           // 000000001EE8: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 000000001EEC: 858080C1
	v_lshl_add_u64 v[28:29], v[28:29], 0, 8                    // 000000001EF0: D208001C 0221011C
	s_or_b64 s[4:5], vcc, s[4:5]                               // 000000001EF8: 8784046A
	s_waitcnt vmcnt(1)                                         // 000000001EFC: BF8C0F71
	v_mfma_f32_16x16x4_4b_f16 v[6:21], v[34:35], v[32:33], v[6:21]// 000000001F00: D3C90006 041A4122
	s_waitcnt vmcnt(0)                                         // 000000001F08: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[6:21], v[24:25], v[26:27], v[6:21]// 000000001F0C: D3C90006 041A3518
	s_nop 10                                                   // 000000001F14: BF80000A
	v_pk_add_f32 v[30:31], v[6:7], v[6:7]                      // 000000001F18: D3B2401E 18020D06
	v_pk_add_f32 v[32:33], v[8:9], v[8:9]                      // 000000001F20: D3B24020 18021108
	v_pk_add_f32 v[34:35], v[10:11], v[10:11]                  // 000000001F28: D3B24022 1802150A
	v_pk_add_f32 v[36:37], v[12:13], v[12:13]                  // 000000001F30: D3B24024 1802190C
	v_pk_add_f32 v[38:39], v[14:15], v[14:15]                  // 000000001F38: D3B24026 18021D0E
	v_pk_add_f32 v[48:49], v[16:17], v[16:17]                  // 000000001F40: D3B24030 18022110
	v_pk_add_f32 v[50:51], v[18:19], v[18:19]                  // 000000001F48: D3B24032 18022512
	v_pk_add_f32 v[52:53], v[20:21], v[20:21]                  // 000000001F50: D3B24034 18022914
	v_cndmask_b32_e64 v7, v31, v7, s[0:1]                      // 000000001F58: D1000007 00020F1F
	v_cndmask_b32_e64 v6, v30, v6, s[0:1]                      // 000000001F60: D1000006 00020D1E
	v_cndmask_b32_e64 v21, v53, v21, s[0:1]                    // 000000001F68: D1000015 00022B35
	v_cndmask_b32_e64 v20, v52, v20, s[0:1]                    // 000000001F70: D1000014 00022934
	v_cndmask_b32_e64 v19, v51, v19, s[0:1]                    // 000000001F78: D1000013 00022733
	v_cndmask_b32_e64 v18, v50, v18, s[0:1]                    // 000000001F80: D1000012 00022532
	v_cndmask_b32_e64 v17, v49, v17, s[0:1]                    // 000000001F88: D1000011 00022331
	v_cndmask_b32_e64 v16, v48, v16, s[0:1]                    // 000000001F90: D1000010 00022130
	v_cndmask_b32_e64 v15, v39, v15, s[0:1]                    // 000000001F98: D100000F 00021F27
	v_cndmask_b32_e64 v14, v38, v14, s[0:1]                    // 000000001FA0: D100000E 00021D26
	v_cndmask_b32_e64 v13, v37, v13, s[0:1]                    // 000000001FA8: D100000D 00021B25
	v_cndmask_b32_e64 v12, v36, v12, s[0:1]                    // 000000001FB0: D100000C 00021924
	v_cndmask_b32_e64 v11, v35, v11, s[0:1]                    // 000000001FB8: D100000B 00021723
	v_cndmask_b32_e64 v10, v34, v10, s[0:1]                    // 000000001FC0: D100000A 00021522
	v_cndmask_b32_e64 v9, v33, v9, s[0:1]                      // 000000001FC8: D1000009 00021321
	v_cndmask_b32_e64 v8, v32, v8, s[0:1]                      // 000000001FD0: D1000008 00021120
	s_andn2_b64 exec, exec, s[4:5]                             // 000000001FD8: 89FE047E
	s_cbranch_execnz 65460                                     // 000000001FDC: BF89FFB4 <__clang_ocl_kern_imp_mfma_f32_16x16x4f16+0x70>
	s_or_b64 exec, exec, s[4:5]                                // 000000001FE0: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000001FE4: 87FE027E
	global_load_dwordx4 v[48:51], v[0:1], off offset:8         // 000000001FE8: DC5C8008 307F0000
	s_mov_b64 s[0:1], 0x1000                                   // 000000001FF0: BE8001FF 00001000
	v_add_co_u32_e32 v4, vcc, 0x1000, v2                       // 000000001FF8: 320804FF 00001000
	v_lshl_add_u64 v[38:39], v[2:3], 0, s[0:1]                 // 000000002000: D2080026 00010102
	s_nop 0                                                    // 000000002008: BF800000
	v_addc_co_u32_e32 v5, vcc, 0, v3, vcc                      // 00000000200C: 380A0680
	s_waitcnt vmcnt(0)                                         // 000000002010: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[22:37], v[48:49], v[50:51], v[6:21]// 000000002014: D3C90016 041A6530
	s_nop 10                                                   // 00000000201C: BF80000A
	global_store_dwordx4 v[2:3], v[34:37], off offset:48       // 000000002020: DC7C8030 007F2202
	global_store_dwordx4 v[2:3], v[30:33], off offset:32       // 000000002028: DC7C8020 007F1E02
	global_store_dwordx4 v[2:3], v[26:29], off offset:16       // 000000002030: DC7C8010 007F1A02
	global_store_dwordx4 v[2:3], v[22:25], off                 // 000000002038: DC7C8000 007F1602
	global_load_dwordx4 v[48:51], v[0:1], off offset:16        // 000000002040: DC5C8010 307F0000
	s_waitcnt vmcnt(0)                                         // 000000002048: BF8C0F70
	v_mfma_f32_16x16x4_4b_f16 v[22:37], v[50:51], v[48:49], v[6:21]// 00000000204C: D3C90016 041A6132
	s_nop 10                                                   // 000000002054: BF80000A
	v_pk_mul_f32 v[20:21], v[20:21], v[36:37]                  // 000000002058: D3B14014 18024914
	v_pk_mul_f32 v[18:19], v[18:19], v[34:35]                  // 000000002060: D3B14012 18024512
	v_pk_mul_f32 v[2:3], v[8:9], v[24:25]                      // 000000002068: D3B14002 18023108
	v_pk_mul_f32 v[12:13], v[12:13], v[28:29]                  // 000000002070: D3B1400C 1802390C
	v_pk_mul_f32 v[10:11], v[10:11], v[26:27]                  // 000000002078: D3B1400A 1802350A
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33]                  // 000000002080: D3B14010 18024110
	v_pk_mul_f32 v[14:15], v[14:15], v[30:31]                  // 000000002088: D3B1400E 18023D0E
	v_pk_mul_f32 v[0:1], v[6:7], v[22:23]                      // 000000002090: D3B14000 18022D06
	global_store_dwordx4 v[38:39], v[18:21], off offset:48     // 000000002098: DC7C8030 007F1226
	global_store_dwordx4 v[38:39], v[14:17], off offset:32     // 0000000020A0: DC7C8020 007F0E26
	global_store_dwordx4 v[38:39], v[10:13], off offset:16     // 0000000020A8: DC7C8010 007F0A26
	global_store_dwordx4 v[4:5], v[0:3], off                   // 0000000020B0: DC7C8000 007F0004
	s_waitcnt vmcnt(0)                                         // 0000000020B8: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 0000000020BC: BE801D1E
	s_nop 0                                                    // 0000000020C0: BF800000
	s_nop 0                                                    // 0000000020C4: BF800000
	s_nop 0                                                    // 0000000020C8: BF800000
	s_nop 0                                                    // 0000000020CC: BF800000
	s_nop 0                                                    // 0000000020D0: BF800000
	s_nop 0                                                    // 0000000020D4: BF800000
	s_nop 0                                                    // 0000000020D8: BF800000
	s_nop 0                                                    // 0000000020DC: BF800000
	s_nop 0                                                    // 0000000020E0: BF800000
	s_nop 0                                                    // 0000000020E4: BF800000
	s_nop 0                                                    // 0000000020E8: BF800000
	s_nop 0                                                    // 0000000020EC: BF800000
	s_nop 0                                                    // 0000000020F0: BF800000
	s_nop 0                                                    // 0000000020F4: BF800000
	s_nop 0                                                    // 0000000020F8: BF800000
	s_nop 0                                                    // 0000000020FC: BF800000

0000000000002100 <mfma_i32_4x4x4i8>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000002100: C00A0100 00000000
	s_load_dword s2, s[0:1], 0x10                              // 000000002108: C0020080 00000010
	v_lshlrev_b32_e32 v6, 4, v0                                // 000000002110: 240C0084
	v_mov_b32_e32 v7, 0                                        // 000000002114: 7E0E0280
	s_waitcnt lgkmcnt(0)                                       // 000000002118: BF8CC07F
	global_load_dwordx4 v[2:5], v6, s[6:7]                     // 00000000211C: DC5C8000 02060006
	s_cmp_lt_i32 s2, 1                                         // 000000002124: BF048102
	s_cbranch_scc1 38                                          // 000000002128: BF850026 <mfma_i32_4x4x4i8+0xc4>
	v_lshlrev_b32_e32 v0, 2, v0                                // 00000000212C: 24000082
	global_load_dword v8, v0, s[4:5]                           // 000000002130: DC508000 08040000
	s_load_dword s3, s[4:5], 0x0                               // 000000002138: C00200C2 00000000
	v_mov_b32_e32 v1, v7                                       // 000000002140: 7E020307
	s_mov_b32 s8, 0                                            // 000000002144: BE880080
	s_mov_b64 s[0:1], s[4:5]                                   // 000000002148: BE800104
	s_mov_b64 s[10:11], s[0:1]                                 // 00000000214C: BE8A0100
	v_lshl_add_u64 v[10:11], s[10:11], 0, v[0:1]               // 000000002150: D208000A 0401000A
	global_load_dword v10, v[10:11], off                       // 000000002158: DC508000 0A7F000A
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000002160: BF8C0071
	v_add_u32_e32 v9, s3, v8                                   // 000000002164: 68121003
	s_load_dword s3, s[10:11], 0x4                             // 000000002168: C00200C5 00000004
	s_add_i32 s9, s8, 1                                        // 000000002170: 81098108
	s_add_u32 s0, s10, 4                                       // 000000002174: 8000840A
	s_addc_u32 s1, s11, 0                                      // 000000002178: 8201800B
	s_bfe_u32 s10, s8, 0x10002                                 // 00000000217C: 928AFF08 00010002
	s_mov_b32 s8, s9                                           // 000000002184: BE880009
	s_cmp_lg_u32 s2, s9                                        // 000000002188: BF070902
	s_waitcnt vmcnt(0)                                         // 00000000218C: BF8C0F70
	v_mfma_i32_4x4x4_16b_i8 v[2:5], v10, v9, v[2:5]            // 000000002190: D3D20002 040A130A
	s_waitcnt lgkmcnt(0)                                       // 000000002198: BF8CC07F
	v_mov_b32_e32 v9, s3                                       // 00000000219C: 7E120203
	s_nop 1                                                    // 0000000021A0: BF800001
	v_mfma_i32_4x4x4_16b_i8 v[2:5], v8, v9, v[2:5]             // 0000000021A4: D3D20002 040A1308
	s_nop 4                                                    // 0000000021AC: BF800004
	v_lshlrev_b32_e32 v5, s10, v5                              // 0000000021B0: 240A0A0A
	v_lshlrev_b32_e32 v4, s10, v4                              // 0000000021B4: 2408080A
	v_lshlrev_b32_e32 v3, s10, v3                              // 0000000021B8: 2406060A
	v_lshlrev_b32_e32 v2, s10, v2                              // 0000000021BC: 2404040A
	s_cbranch_scc1 65506                                       // 0000000021C0: BF85FFE2 <mfma_i32_4x4x4i8+0x4c>
	s_load_dwordx2 s[0:1], s[4:5], 0x4                         // 0000000021C4: C0060002 00000004
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[6:7]                   // 0000000021CC: D2080000 04190006
	v_mov_b32_e32 v10, 0                                       // 0000000021D4: 7E140280
	s_waitcnt lgkmcnt(0)                                       // 0000000021D8: BF8CC07F
	v_mov_b32_e32 v6, s0                                       // 0000000021DC: 7E0C0200
	v_mov_b32_e32 v7, s1                                       // 0000000021E0: 7E0E0201
	s_waitcnt vmcnt(0)                                         // 0000000021E4: BF8C0F70
	s_nop 0                                                    // 0000000021E8: BF800000
	v_mfma_i32_4x4x4_16b_i8 v[6:9], v6, v7, v[2:5]             // 0000000021EC: D3D20006 040A0F06
	s_nop 4                                                    // 0000000021F4: BF800004
	global_store_dwordx4 v[0:1], v[6:9], off                   // 0000000021F8: DC7C8000 007F0600
	global_load_dwordx2 v[6:7], v10, s[4:5] offset:8           // 000000002200: DC548008 0604000A
	s_waitcnt vmcnt(0)                                         // 000000002208: BF8C0F70
	v_mfma_i32_4x4x4_16b_i8 v[6:9], v7, v6, v[2:5]             // 00000000220C: D3D20006 040A0D07
	s_nop 4                                                    // 000000002214: BF800004
	v_mul_lo_u32 v5, v9, v5                                    // 000000002218: D2850005 00020B09
	v_mul_lo_u32 v4, v8, v4                                    // 000000002220: D2850004 00020908
	v_mul_lo_u32 v3, v7, v3                                    // 000000002228: D2850003 00020707
	v_mul_lo_u32 v2, v6, v2                                    // 000000002230: D2850002 00020506
	global_store_dwordx4 v[0:1], v[2:5], off offset:1024       // 000000002238: DC7C8400 007F0200
	s_endpgm                                                   // 000000002240: BF810000

0000000000002244 <__clang_ocl_kern_imp_mfma_i32_4x4x4i8>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000002244: BF8C0000
	v_and_b32_e32 v12, 0x3ff, v31                              // 000000002248: 26183EFF 000003FF
	v_mov_b32_e32 v11, 0                                       // 000000002250: 7E160280
	v_lshlrev_b32_e32 v10, 4, v12                              // 000000002254: 24141884
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]                 // 000000002258: D2080002 04290102
	global_load_dwordx4 v[6:9], v[2:3], off                    // 000000002260: DC5C8000 067F0002
	s_mov_b32 s4, 0                                            // 000000002268: BE840080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 00000000226C: 7D820880
	s_and_saveexec_b64 s[0:1], vcc                             // 000000002270: BE80206A
	s_cbranch_execz 40                                         // 000000002274: BF880028 <__clang_ocl_kern_imp_mfma_i32_4x4x4i8+0xd4>
	v_lshlrev_b32_e32 v10, 2, v12                              // 000000002278: 24141882
	v_lshl_add_u64 v[12:13], v[0:1], 0, v[10:11]               // 00000000227C: D208000C 04290100
	global_load_dword v5, v[12:13], off                        // 000000002284: DC508000 057F000C
	global_load_dword v14, v[0:1], off                         // 00000000228C: DC508000 0E7F0000
	s_mov_b64 s[2:3], 0                                        // 000000002294: BE820180
	v_mov_b64_e32 v[12:13], v[0:1]                             // 000000002298: 7E187100
	v_lshl_add_u64 v[16:17], v[12:13], 0, v[10:11]             // 00000000229C: D2080010 0429010C
	global_load_dword v16, v[16:17], off                       // 0000000022A4: DC508000 107F0010
	s_waitcnt vmcnt(1)                                         // 0000000022AC: BF8C0F71
	v_add_u32_e32 v15, v5, v14                                 // 0000000022B0: 681E1D05
	global_load_dword v14, v[12:13], off offset:4              // 0000000022B4: DC508004 0E7F000C
	s_add_i32 s5, s4, 1                                        // 0000000022BC: 81058104
	s_bfe_u32 s6, s4, 0x10002                                  // 0000000022C0: 9286FF04 00010002
	v_cmp_eq_u32_e32 vcc, s5, v4                               // 0000000022C8: 7D940805
	v_lshl_add_u64 v[12:13], v[12:13], 0, 4                    // 0000000022CC: D208000C 0211010C
	s_mov_b32 s4, s5                                           // 0000000022D4: BE840005
	s_or_b64 s[2:3], vcc, s[2:3]                               // 0000000022D8: 8782026A
	s_waitcnt vmcnt(1)                                         // 0000000022DC: BF8C0F71
	v_mfma_i32_4x4x4_16b_i8 v[6:9], v16, v15, v[6:9]           // 0000000022E0: D3D20006 041A1F10
	s_waitcnt vmcnt(0)                                         // 0000000022E8: BF8C0F70
	s_nop 0                                                    // 0000000022EC: BF800000
	v_mfma_i32_4x4x4_16b_i8 v[6:9], v5, v14, v[6:9]            // 0000000022F0: D3D20006 041A1D05
	s_nop 4                                                    // 0000000022F8: BF800004
	v_lshlrev_b32_e32 v9, s6, v9                               // 0000000022FC: 24121206
	v_lshlrev_b32_e32 v8, s6, v8                               // 000000002300: 24101006
	v_lshlrev_b32_e32 v7, s6, v7                               // 000000002304: 240E0E06
	v_lshlrev_b32_e32 v6, s6, v6                               // 000000002308: 240C0C06
	s_andn2_b64 exec, exec, s[2:3]                             // 00000000230C: 89FE027E
	s_cbranch_execnz 65506                                     // 000000002310: BF89FFE2 <__clang_ocl_kern_imp_mfma_i32_4x4x4i8+0x58>
	s_or_b64 exec, exec, s[2:3]                                // 000000002314: 87FE027E
	s_or_b64 exec, exec, s[0:1]                                // 000000002318: 87FE007E
	global_load_dwordx2 v[4:5], v[0:1], off offset:4           // 00000000231C: DC548004 047F0000
	s_waitcnt vmcnt(0)                                         // 000000002324: BF8C0F70
	v_mfma_i32_4x4x4_16b_i8 v[10:13], v4, v5, v[6:9]           // 000000002328: D3D2000A 041A0B04
	s_nop 4                                                    // 000000002330: BF800004
	global_store_dwordx4 v[2:3], v[10:13], off                 // 000000002334: DC7C8000 007F0A02
	global_load_dwordx2 v[0:1], v[0:1], off offset:8           // 00000000233C: DC548008 007F0000
	s_waitcnt vmcnt(0)                                         // 000000002344: BF8C0F70
	v_mfma_i32_4x4x4_16b_i8 v[10:13], v1, v0, v[6:9]           // 000000002348: D3D2000A 041A0101
	s_nop 4                                                    // 000000002350: BF800004
	v_mul_lo_u32 v9, v13, v9                                   // 000000002354: D2850009 0002130D
	v_mul_lo_u32 v8, v12, v8                                   // 00000000235C: D2850008 0002110C
	v_mul_lo_u32 v7, v11, v7                                   // 000000002364: D2850007 00020F0B
	v_mul_lo_u32 v6, v10, v6                                   // 00000000236C: D2850006 00020D0A
	global_store_dwordx4 v[2:3], v[6:9], off offset:1024       // 000000002374: DC7C8400 007F0602
	s_waitcnt vmcnt(0)                                         // 00000000237C: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000002380: BE801D1E
	s_nop 0                                                    // 000000002384: BF800000
	s_nop 0                                                    // 000000002388: BF800000
	s_nop 0                                                    // 00000000238C: BF800000
	s_nop 0                                                    // 000000002390: BF800000
	s_nop 0                                                    // 000000002394: BF800000
	s_nop 0                                                    // 000000002398: BF800000
	s_nop 0                                                    // 00000000239C: BF800000
	s_nop 0                                                    // 0000000023A0: BF800000
	s_nop 0                                                    // 0000000023A4: BF800000
	s_nop 0                                                    // 0000000023A8: BF800000
	s_nop 0                                                    // 0000000023AC: BF800000
	s_nop 0                                                    // 0000000023B0: BF800000
	s_nop 0                                                    // 0000000023B4: BF800000
	s_nop 0                                                    // 0000000023B8: BF800000
	s_nop 0                                                    // 0000000023BC: BF800000
	s_nop 0                                                    // 0000000023C0: BF800000
	s_nop 0                                                    // 0000000023C4: BF800000
	s_nop 0                                                    // 0000000023C8: BF800000
	s_nop 0                                                    // 0000000023CC: BF800000
	s_nop 0                                                    // 0000000023D0: BF800000
	s_nop 0                                                    // 0000000023D4: BF800000
	s_nop 0                                                    // 0000000023D8: BF800000
	s_nop 0                                                    // 0000000023DC: BF800000
	s_nop 0                                                    // 0000000023E0: BF800000
	s_nop 0                                                    // 0000000023E4: BF800000
	s_nop 0                                                    // 0000000023E8: BF800000
	s_nop 0                                                    // 0000000023EC: BF800000
	s_nop 0                                                    // 0000000023F0: BF800000
	s_nop 0                                                    // 0000000023F4: BF800000
	s_nop 0                                                    // 0000000023F8: BF800000
	s_nop 0                                                    // 0000000023FC: BF800000

0000000000002400 <mfma_f64_16x16x4f64>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000002400: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000002408: C0020200 00000010
	v_lshlrev_b32_e32 v10, 5, v0                               // 000000002410: 24140085
	v_mov_b32_e32 v11, 0                                       // 000000002414: 7E160280
	s_waitcnt lgkmcnt(0)                                       // 000000002418: BF8CC07F
	global_load_dwordx4 v[6:9], v10, s[6:7] offset:16          // 00000000241C: DC5C8010 0606000A
	global_load_dwordx4 v[2:5], v10, s[6:7]                    // 000000002424: DC5C8000 0206000A
	s_cmp_lt_i32 s8, 1                                         // 00000000242C: BF048108
	s_cbranch_scc1 50                                          // 000000002430: BF850032 <mfma_f64_16x16x4f64+0xfc>
	v_lshlrev_b32_e32 v0, 3, v0                                // 000000002434: 24000083
	global_load_dwordx2 v[12:13], v0, s[4:5]                   // 000000002438: DC548000 0C040000
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000002440: C0060002 00000000
	v_mov_b32_e32 v1, v11                                      // 000000002448: 7E02030B
	s_mov_b32 s9, 0                                            // 00000000244C: BE890080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000002450: BE820104
	s_mov_b64 s[10:11], s[2:3]                                 // 000000002454: BE8A0102
	v_lshl_add_u64 v[14:15], s[10:11], 0, v[0:1]               // 000000002458: D208000E 0401000A
	global_load_dwordx2 v[16:17], v[14:15], off                // 000000002460: DC548000 107F000E
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000002468: BF8C0071
	v_add_f64 v[14:15], s[0:1], v[12:13]                       // 00000000246C: D280000E 00021800
	s_load_dwordx2 s[0:1], s[10:11], 0x8                       // 000000002474: C0060005 00000008
	s_add_i32 s12, s9, 1                                       // 00000000247C: 810C8109
	s_add_u32 s2, s10, 8                                       // 000000002480: 8002880A
	s_addc_u32 s3, s11, 0                                      // 000000002484: 8203800B
	s_bitcmp0_b32 s9, 2                                        // 000000002488: BF0C8209
	s_waitcnt lgkmcnt(0)                                       // 00000000248C: BF8CC07F
	v_mov_b64_e32 v[18:19], s[0:1]                             // 000000002490: 7E247000
	s_cselect_b64 vcc, -1, 0                                   // 000000002494: 85EA80C1
	s_mov_b32 s9, s12                                          // 000000002498: BE89000C
	s_cmp_lg_u32 s8, s12                                       // 00000000249C: BF070C08
	s_waitcnt vmcnt(0)                                         // 0000000024A0: BF8C0F70
	v_mfma_f64_16x16x4_f64 v[2:9], v[16:17], v[14:15], v[2:9]  // 0000000024A4: D3EE0002 040A1D10
	v_mfma_f64_16x16x4_f64 v[2:9], v[12:13], v[18:19], v[2:9]  // 0000000024AC: D3EE0002 040A250C
	s_nop 10                                                   // 0000000024B4: BF80000A
	v_add_f64 v[14:15], v[8:9], v[8:9]                         // 0000000024B8: D280000E 00021108
	v_add_f64 v[16:17], v[2:3], v[2:3]                         // 0000000024C0: D2800010 00020502
	v_add_f64 v[18:19], v[4:5], v[4:5]                         // 0000000024C8: D2800012 00020904
	v_add_f64 v[20:21], v[6:7], v[6:7]                         // 0000000024D0: D2800014 00020D06
	v_cndmask_b32_e32 v9, v15, v9, vcc                         // 0000000024D8: 0012130F
	v_cndmask_b32_e32 v8, v14, v8, vcc                         // 0000000024DC: 0010110E
	v_cndmask_b32_e32 v7, v21, v7, vcc                         // 0000000024E0: 000E0F15
	v_cndmask_b32_e32 v6, v20, v6, vcc                         // 0000000024E4: 000C0D14
	v_cndmask_b32_e32 v5, v19, v5, vcc                         // 0000000024E8: 000A0B13
	v_cndmask_b32_e32 v4, v18, v4, vcc                         // 0000000024EC: 00080912
	v_cndmask_b32_e32 v3, v17, v3, vcc                         // 0000000024F0: 00060711
	v_cndmask_b32_e32 v2, v16, v2, vcc                         // 0000000024F4: 00040510
	s_cbranch_scc1 65494                                       // 0000000024F8: BF85FFD6 <mfma_f64_16x16x4f64+0x54>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 0000000024FC: C00A0002 00000008
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[10:11]                 // 000000002504: D2080000 04290006
	s_waitcnt lgkmcnt(0)                                       // 00000000250C: BF8CC07F
	v_mov_b32_e32 v18, s0                                      // 000000002510: 7E240200
	v_mov_b32_e32 v19, s1                                      // 000000002514: 7E260201
	v_mov_b32_e32 v20, s2                                      // 000000002518: 7E280202
	v_mov_b32_e32 v21, s3                                      // 00000000251C: 7E2A0203
	s_waitcnt vmcnt(0)                                         // 000000002520: BF8C0F70
	s_nop 0                                                    // 000000002524: BF800000
	v_mfma_f64_16x16x4_f64 v[10:17], v[18:19], v[20:21], v[2:9]// 000000002528: D3EE000A 040A2912
	s_nop 15                                                   // 000000002530: BF80000F
	s_nop 1                                                    // 000000002534: BF800001
	global_store_dwordx4 v[0:1], v[14:17], off offset:16       // 000000002538: DC7C8010 007F0E00
	global_store_dwordx4 v[0:1], v[10:13], off                 // 000000002540: DC7C8000 007F0A00
	v_mov_b32_e32 v18, 0                                       // 000000002548: 7E240280
	global_load_dwordx4 v[18:21], v18, s[4:5] offset:16        // 00000000254C: DC5C8010 12040012
	s_waitcnt vmcnt(0)                                         // 000000002554: BF8C0F70
	v_mfma_f64_16x16x4_f64 v[10:17], v[20:21], v[18:19], v[2:9]// 000000002558: D3EE000A 040A2514
	s_nop 10                                                   // 000000002560: BF80000A
	v_mul_f64 v[8:9], v[8:9], v[16:17]                         // 000000002564: D2810008 00022108
	v_mul_f64 v[6:7], v[6:7], v[14:15]                         // 00000000256C: D2810006 00021D06
	v_mul_f64 v[4:5], v[4:5], v[12:13]                         // 000000002574: D2810004 00021904
	v_mul_f64 v[2:3], v[2:3], v[10:11]                         // 00000000257C: D2810002 00021502
	global_store_dwordx4 v[0:1], v[6:9], off offset:2064       // 000000002584: DC7C8810 007F0600
	global_store_dwordx4 v[0:1], v[2:5], off offset:2048       // 00000000258C: DC7C8800 007F0200
	s_endpgm                                                   // 000000002594: BF810000

0000000000002598 <__clang_ocl_kern_imp_mfma_f64_16x16x4f64>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000002598: BF8C0000
	v_and_b32_e32 v16, 0x3ff, v31                              // 00000000259C: 26203EFF 000003FF
	v_mov_b32_e32 v15, 0                                       // 0000000025A4: 7E1E0280
	v_lshlrev_b32_e32 v14, 5, v16                              // 0000000025A8: 241C2085
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[14:15]                 // 0000000025AC: D2080002 04390102
	global_load_dwordx4 v[10:13], v[2:3], off offset:16        // 0000000025B4: DC5C8010 0A7F0002
	global_load_dwordx4 v[6:9], v[2:3], off                    // 0000000025BC: DC5C8000 067F0002
	s_mov_b32 s6, 0                                            // 0000000025C4: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 0000000025C8: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 0000000025CC: BE82206A
	s_cbranch_execz 60                                         // 0000000025D0: BF88003C <__clang_ocl_kern_imp_mfma_f64_16x16x4f64+0x12c>
	v_lshlrev_b32_e32 v14, 3, v16                              // 0000000025D4: 241C2083
	v_lshl_add_u64 v[20:21], v[0:1], 0, v[14:15]               // 0000000025D8: D2080014 04390100
	global_load_dwordx2 v[16:17], v[20:21], off                // 0000000025E0: DC548000 107F0014
	global_load_dwordx2 v[18:19], v[0:1], off                  // 0000000025E8: DC548000 127F0000
	s_mov_b64 s[4:5], 0                                        // 0000000025F0: BE840180
	v_mov_b64_e32 v[20:21], v[0:1]                             // 0000000025F4: 7E287100
	v_lshl_add_u64 v[22:23], v[20:21], 0, v[14:15]             // 0000000025F8: D2080016 04390114
	s_waitcnt vmcnt(0)                                         // 000000002600: BF8C0F70
	v_add_f64 v[24:25], v[18:19], v[16:17]                     // 000000002604: D2800018 00022112
	global_load_dwordx2 v[26:27], v[22:23], off                // 00000000260C: DC548000 1A7F0016
	global_load_dwordx2 v[18:19], v[20:21], off offset:8       // 000000002614: DC548008 127F0014
	s_add_i32 s0, s6, 1                                        // 00000000261C: 81008106
	s_bitcmp0_b32 s6, 2                                        // 000000002620: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 000000002624: 7D940800
	s_mov_b32 s6, s0                                           // 000000002628: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 00000000262C: 858080C1
	v_lshl_add_u64 v[20:21], v[20:21], 0, 8                    // 000000002630: D2080014 02210114
	s_or_b64 s[4:5], vcc, s[4:5]                               // 000000002638: 8784046A
	s_waitcnt vmcnt(1)                                         // 00000000263C: BF8C0F71
	v_mfma_f64_16x16x4_f64 v[6:13], v[26:27], v[24:25], v[6:13]// 000000002640: D3EE0006 041A311A
	s_waitcnt vmcnt(0)                                         // 000000002648: BF8C0F70
	v_mfma_f64_16x16x4_f64 v[6:13], v[16:17], v[18:19], v[6:13]// 00000000264C: D3EE0006 041A2510
	s_nop 10                                                   // 000000002654: BF80000A
	v_add_f64 v[22:23], v[12:13], v[12:13]                     // 000000002658: D2800016 0002190C
	v_add_f64 v[24:25], v[6:7], v[6:7]                         // 000000002660: D2800018 00020D06
	v_add_f64 v[26:27], v[8:9], v[8:9]                         // 000000002668: D280001A 00021108
	v_add_f64 v[28:29], v[10:11], v[10:11]                     // 000000002670: D280001C 0002150A
	v_cndmask_b32_e64 v13, v23, v13, s[0:1]                    // 000000002678: D100000D 00021B17
	v_cndmask_b32_e64 v12, v22, v12, s[0:1]                    // 000000002680: D100000C 00021916
	v_cndmask_b32_e64 v11, v29, v11, s[0:1]                    // 000000002688: D100000B 0002171D
	v_cndmask_b32_e64 v10, v28, v10, s[0:1]                    // 000000002690: D100000A 0002151C
	v_cndmask_b32_e64 v9, v27, v9, s[0:1]                      // 000000002698: D1000009 0002131B
	v_cndmask_b32_e64 v8, v26, v8, s[0:1]                      // 0000000026A0: D1000008 0002111A
	v_cndmask_b32_e64 v7, v25, v7, s[0:1]                      // 0000000026A8: D1000007 00020F19
	v_cndmask_b32_e64 v6, v24, v6, s[0:1]                      // 0000000026B0: D1000006 00020D18
	s_andn2_b64 exec, exec, s[4:5]                             // 0000000026B8: 89FE047E
	s_cbranch_execnz 65486                                     // 0000000026BC: BF89FFCE <__clang_ocl_kern_imp_mfma_f64_16x16x4f64+0x60>
	s_or_b64 exec, exec, s[4:5]                                // 0000000026C0: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 0000000026C4: 87FE027E
	global_load_dwordx4 v[22:25], v[0:1], off offset:8         // 0000000026C8: DC5C8008 167F0000
	s_waitcnt vmcnt(0)                                         // 0000000026D0: BF8C0F70
	v_mfma_f64_16x16x4_f64 v[14:21], v[22:23], v[24:25], v[6:13]// 0000000026D4: D3EE000E 041A3116
	s_nop 15                                                   // 0000000026DC: BF80000F
	s_nop 1                                                    // 0000000026E0: BF800001
	global_store_dwordx4 v[2:3], v[18:21], off offset:16       // 0000000026E4: DC7C8010 007F1202
	global_store_dwordx4 v[2:3], v[14:17], off                 // 0000000026EC: DC7C8000 007F0E02
	global_load_dwordx4 v[22:25], v[0:1], off offset:16        // 0000000026F4: DC5C8010 167F0000
	s_waitcnt vmcnt(0)                                         // 0000000026FC: BF8C0F70
	v_mfma_f64_16x16x4_f64 v[14:21], v[24:25], v[22:23], v[6:13]// 000000002700: D3EE000E 041A2D18
	s_nop 10                                                   // 000000002708: BF80000A
	v_mul_f64 v[12:13], v[12:13], v[20:21]                     // 00000000270C: D281000C 0002290C
	v_mul_f64 v[10:11], v[10:11], v[18:19]                     // 000000002714: D281000A 0002250A
	v_mul_f64 v[8:9], v[8:9], v[16:17]                         // 00000000271C: D2810008 00022108
	v_mul_f64 v[6:7], v[6:7], v[14:15]                         // 000000002724: D2810006 00021D06
	global_store_dwordx4 v[2:3], v[10:13], off offset:2064     // 00000000272C: DC7C8810 007F0A02
	global_store_dwordx4 v[2:3], v[6:9], off offset:2048       // 000000002734: DC7C8800 007F0602
	s_waitcnt vmcnt(0)                                         // 00000000273C: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000002740: BE801D1E
	s_nop 0                                                    // 000000002744: BF800000
	s_nop 0                                                    // 000000002748: BF800000
	s_nop 0                                                    // 00000000274C: BF800000
	s_nop 0                                                    // 000000002750: BF800000
	s_nop 0                                                    // 000000002754: BF800000
	s_nop 0                                                    // 000000002758: BF800000
	s_nop 0                                                    // 00000000275C: BF800000
	s_nop 0                                                    // 000000002760: BF800000
	s_nop 0                                                    // 000000002764: BF800000
	s_nop 0                                                    // 000000002768: BF800000
	s_nop 0                                                    // 00000000276C: BF800000
	s_nop 0                                                    // 000000002770: BF800000
	s_nop 0                                                    // 000000002774: BF800000
	s_nop 0                                                    // 000000002778: BF800000
	s_nop 0                                                    // 00000000277C: BF800000
	s_nop 0                                                    // 000000002780: BF800000
	s_nop 0                                                    // 000000002784: BF800000
	s_nop 0                                                    // 000000002788: BF800000
	s_nop 0                                                    // 00000000278C: BF800000
	s_nop 0                                                    // 000000002790: BF800000
	s_nop 0                                                    // 000000002794: BF800000
	s_nop 0                                                    // 000000002798: BF800000
	s_nop 0                                                    // 00000000279C: BF800000
	s_nop 0                                                    // 0000000027A0: BF800000
	s_nop 0                                                    // 0000000027A4: BF800000
	s_nop 0                                                    // 0000000027A8: BF800000
	s_nop 0                                                    // 0000000027AC: BF800000
	s_nop 0                                                    // 0000000027B0: BF800000
	s_nop 0                                                    // 0000000027B4: BF800000
	s_nop 0                                                    // 0000000027B8: BF800000
	s_nop 0                                                    // 0000000027BC: BF800000
	s_nop 0                                                    // 0000000027C0: BF800000
	s_nop 0                                                    // 0000000027C4: BF800000
	s_nop 0                                                    // 0000000027C8: BF800000
	s_nop 0                                                    // 0000000027CC: BF800000
	s_nop 0                                                    // 0000000027D0: BF800000
	s_nop 0                                                    // 0000000027D4: BF800000
	s_nop 0                                                    // 0000000027D8: BF800000
	s_nop 0                                                    // 0000000027DC: BF800000
	s_nop 0                                                    // 0000000027E0: BF800000
	s_nop 0                                                    // 0000000027E4: BF800000
	s_nop 0                                                    // 0000000027E8: BF800000
	s_nop 0                                                    // 0000000027EC: BF800000
	s_nop 0                                                    // 0000000027F0: BF800000
	s_nop 0                                                    // 0000000027F4: BF800000
	s_nop 0                                                    // 0000000027F8: BF800000
	s_nop 0                                                    // 0000000027FC: BF800000

0000000000002800 <mfma_f64_4x4x4f64>:
	s_load_dwordx4 s[4:7], s[0:1], 0x0                         // 000000002800: C00A0100 00000000
	s_load_dword s8, s[0:1], 0x10                              // 000000002808: C0020200 00000010
	v_lshlrev_b32_e32 v4, 3, v0                                // 000000002810: 24080083
	v_mov_b32_e32 v5, 0                                        // 000000002814: 7E0A0280
	s_waitcnt lgkmcnt(0)                                       // 000000002818: BF8CC07F
	global_load_dwordx2 v[2:3], v4, s[6:7]                     // 00000000281C: DC548000 02060004
	s_cmp_lt_i32 s8, 1                                         // 000000002824: BF048108
	s_cbranch_scc1 39                                          // 000000002828: BF850027 <mfma_f64_4x4x4f64+0xc8>
	v_lshlrev_b32_e32 v0, 3, v0                                // 00000000282C: 24000083
	global_load_dwordx2 v[6:7], v0, s[4:5]                     // 000000002830: DC548000 06040000
	s_load_dwordx2 s[0:1], s[4:5], 0x0                         // 000000002838: C0060002 00000000
	v_mov_b32_e32 v1, v5                                       // 000000002840: 7E020305
	s_mov_b32 s9, 0                                            // 000000002844: BE890080
	s_mov_b64 s[2:3], s[4:5]                                   // 000000002848: BE820104
	s_mov_b64 s[10:11], s[2:3]                                 // 00000000284C: BE8A0102
	v_lshl_add_u64 v[8:9], s[10:11], 0, v[0:1]                 // 000000002850: D2080008 0401000A
	global_load_dwordx2 v[10:11], v[8:9], off                  // 000000002858: DC548000 0A7F0008
	s_waitcnt vmcnt(1) lgkmcnt(0)                              // 000000002860: BF8C0071
	v_add_f64 v[8:9], s[0:1], v[6:7]                           // 000000002864: D2800008 00020C00
	s_load_dwordx2 s[0:1], s[10:11], 0x8                       // 00000000286C: C0060005 00000008
	s_add_i32 s12, s9, 1                                       // 000000002874: 810C8109
	s_add_u32 s2, s10, 8                                       // 000000002878: 8002880A
	s_addc_u32 s3, s11, 0                                      // 00000000287C: 8203800B
	s_bitcmp0_b32 s9, 2                                        // 000000002880: BF0C8209
	s_waitcnt lgkmcnt(0)                                       // 000000002884: BF8CC07F
	v_mov_b64_e32 v[12:13], s[0:1]                             // 000000002888: 7E187000
	s_cselect_b64 vcc, -1, 0                                   // 00000000288C: 85EA80C1
	s_mov_b32 s9, s12                                          // 000000002890: BE89000C
	s_cmp_lg_u32 s8, s12                                       // 000000002894: BF070C08
	s_waitcnt vmcnt(0)                                         // 000000002898: BF8C0F70
	v_mfma_f64_4x4x4_4b_f64 v[2:3], v[10:11], v[8:9], v[2:3]   // 00000000289C: D3EF0002 040A110A
	s_nop 3                                                    // 0000000028A4: BF800003
	v_mfma_f64_4x4x4_4b_f64 v[2:3], v[6:7], v[12:13], v[2:3]   // 0000000028A8: D3EF0002 040A1906
	s_nop 5                                                    // 0000000028B0: BF800005
	v_add_f64 v[8:9], v[2:3], v[2:3]                           // 0000000028B4: D2800008 00020502
	v_cndmask_b32_e32 v3, v9, v3, vcc                          // 0000000028BC: 00060709
	v_cndmask_b32_e32 v2, v8, v2, vcc                          // 0000000028C0: 00040508
	s_cbranch_scc1 65505                                       // 0000000028C4: BF85FFE1 <mfma_f64_4x4x4f64+0x4c>
	s_load_dwordx4 s[0:3], s[4:5], 0x8                         // 0000000028C8: C00A0002 00000008
	v_lshl_add_u64 v[0:1], s[6:7], 0, v[4:5]                   // 0000000028D0: D2080000 04110006
	s_waitcnt lgkmcnt(0)                                       // 0000000028D8: BF8CC07F
	v_mov_b32_e32 v4, s0                                       // 0000000028DC: 7E080200
	v_mov_b32_e32 v5, s1                                       // 0000000028E0: 7E0A0201
	v_mov_b32_e32 v6, s2                                       // 0000000028E4: 7E0C0202
	v_mov_b32_e32 v7, s3                                       // 0000000028E8: 7E0E0203
	s_waitcnt vmcnt(0)                                         // 0000000028EC: BF8C0F70
	s_nop 0                                                    // 0000000028F0: BF800000
	v_mfma_f64_4x4x4_4b_f64 v[4:5], v[4:5], v[6:7], v[2:3]     // 0000000028F4: D3EF0004 040A0D04
	v_mov_b32_e32 v6, 0                                        // 0000000028FC: 7E0C0280
	s_nop 7                                                    // 000000002900: BF800007
	global_store_dwordx2 v[0:1], v[4:5], off                   // 000000002904: DC748000 007F0400
	global_load_dwordx4 v[4:7], v6, s[4:5] offset:16           // 00000000290C: DC5C8010 04040006
	s_waitcnt vmcnt(0)                                         // 000000002914: BF8C0F70
	v_mfma_f64_4x4x4_4b_f64 v[4:5], v[6:7], v[4:5], v[2:3]     // 000000002918: D3EF0004 040A0906
	s_nop 5                                                    // 000000002920: BF800005
	v_mul_f64 v[2:3], v[2:3], v[4:5]                           // 000000002924: D2810002 00020902
	global_store_dwordx2 v[0:1], v[2:3], off offset:512        // 00000000292C: DC748200 007F0200
	s_endpgm                                                   // 000000002934: BF810000

0000000000002938 <__clang_ocl_kern_imp_mfma_f64_4x4x4f64>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000002938: BF8C0000
	v_and_b32_e32 v10, 0x3ff, v31                              // 00000000293C: 26143EFF 000003FF
	v_mov_b32_e32 v9, 0                                        // 000000002944: 7E120280
	v_lshlrev_b32_e32 v8, 3, v10                               // 000000002948: 24101483
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[8:9]                   // 00000000294C: D2080002 04210102
	global_load_dwordx2 v[6:7], v[2:3], off                    // 000000002954: DC548000 067F0002
	s_mov_b32 s6, 0                                            // 00000000295C: BE860080
	v_cmp_lt_i32_e32 vcc, 0, v4                                // 000000002960: 7D820880
	s_and_saveexec_b64 s[2:3], vcc                             // 000000002964: BE82206A
	s_cbranch_execz 43                                         // 000000002968: BF88002B <__clang_ocl_kern_imp_mfma_f64_4x4x4f64+0xe0>
	v_lshlrev_b32_e32 v8, 3, v10                               // 00000000296C: 24101483
	v_lshl_add_u64 v[14:15], v[0:1], 0, v[8:9]                 // 000000002970: D208000E 04210100
	global_load_dwordx2 v[10:11], v[14:15], off                // 000000002978: DC548000 0A7F000E
	global_load_dwordx2 v[12:13], v[0:1], off                  // 000000002980: DC548000 0C7F0000
	s_mov_b64 s[4:5], 0                                        // 000000002988: BE840180
	v_mov_b64_e32 v[14:15], v[0:1]                             // 00000000298C: 7E1C7100
	v_lshl_add_u64 v[16:17], v[14:15], 0, v[8:9]               // 000000002990: D2080010 0421010E
	global_load_dwordx2 v[18:19], v[16:17], off                // 000000002998: DC548000 127F0010
	s_waitcnt vmcnt(1)                                         // 0000000029A0: BF8C0F71
	v_add_f64 v[16:17], v[12:13], v[10:11]                     // 0000000029A4: D2800010 0002150C
	global_load_dwordx2 v[12:13], v[14:15], off offset:8       // 0000000029AC: DC548008 0C7F000E
	s_add_i32 s0, s6, 1                                        // 0000000029B4: 81008106
	s_bitcmp0_b32 s6, 2                                        // 0000000029B8: BF0C8206
	v_cmp_eq_u32_e32 vcc, s0, v4                               // 0000000029BC: 7D940800
	s_mov_b32 s6, s0                                           // 0000000029C0: BE860000
	s_cselect_b64 s[0:1], -1, 0                                // 0000000029C4: 858080C1
	v_lshl_add_u64 v[14:15], v[14:15], 0, 8                    // 0000000029C8: D208000E 0221010E
	s_or_b64 s[4:5], vcc, s[4:5]                               // 0000000029D0: 8784046A
	s_waitcnt vmcnt(1)                                         // 0000000029D4: BF8C0F71
	v_mfma_f64_4x4x4_4b_f64 v[6:7], v[18:19], v[16:17], v[6:7] // 0000000029D8: D3EF0006 041A2112
	s_waitcnt vmcnt(0)                                         // 0000000029E0: BF8C0F70
	s_nop 2                                                    // 0000000029E4: BF800002
	v_mfma_f64_4x4x4_4b_f64 v[6:7], v[10:11], v[12:13], v[6:7] // 0000000029E8: D3EF0006 041A190A
	s_nop 5                                                    // 0000000029F0: BF800005
	v_add_f64 v[16:17], v[6:7], v[6:7]                         // 0000000029F4: D2800010 00020D06
	v_cndmask_b32_e64 v7, v17, v7, s[0:1]                      // 0000000029FC: D1000007 00020F11
	v_cndmask_b32_e64 v6, v16, v6, s[0:1]                      // 000000002A04: D1000006 00020D10
	s_andn2_b64 exec, exec, s[4:5]                             // 000000002A0C: 89FE047E
	s_cbranch_execnz 65503                                     // 000000002A10: BF89FFDF <__clang_ocl_kern_imp_mfma_f64_4x4x4f64+0x58>
	s_or_b64 exec, exec, s[4:5]                                // 000000002A14: 87FE047E
	s_or_b64 exec, exec, s[2:3]                                // 000000002A18: 87FE027E
	global_load_dwordx4 v[8:11], v[0:1], off offset:8          // 000000002A1C: DC5C8008 087F0000
	s_waitcnt vmcnt(0)                                         // 000000002A24: BF8C0F70
	v_mfma_f64_4x4x4_4b_f64 v[4:5], v[8:9], v[10:11], v[6:7]   // 000000002A28: D3EF0004 041A1508
	s_nop 8                                                    // 000000002A30: BF800008
	global_store_dwordx2 v[2:3], v[4:5], off                   // 000000002A34: DC748000 007F0402
	global_load_dwordx4 v[8:11], v[0:1], off offset:16         // 000000002A3C: DC5C8010 087F0000
	s_waitcnt vmcnt(0)                                         // 000000002A44: BF8C0F70
	v_mfma_f64_4x4x4_4b_f64 v[0:1], v[10:11], v[8:9], v[6:7]   // 000000002A48: D3EF0000 041A110A
	s_nop 5                                                    // 000000002A50: BF800005
	v_mul_f64 v[0:1], v[6:7], v[0:1]                           // 000000002A54: D2810000 00020106
	s_nop 1                                                    // 000000002A5C: BF800001
	global_store_dwordx2 v[2:3], v[0:1], off offset:512        // 000000002A60: DC748200 007F0002
	s_waitcnt vmcnt(0)                                         // 000000002A68: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000002A6C: BE801D1E
	s_nop 0                                                    // 000000002A70: BF800000
	s_nop 0                                                    // 000000002A74: BF800000
	s_nop 0                                                    // 000000002A78: BF800000
	s_nop 0                                                    // 000000002A7C: BF800000
	s_nop 0                                                    // 000000002A80: BF800000
	s_nop 0                                                    // 000000002A84: BF800000
	s_nop 0                                                    // 000000002A88: BF800000
	s_nop 0                                                    // 000000002A8C: BF800000
	s_nop 0                                                    // 000000002A90: BF800000
	s_nop 0                                                    // 000000002A94: BF800000
	s_nop 0                                                    // 000000002A98: BF800000
	s_nop 0                                                    // 000000002A9C: BF800000
	s_nop 0                                                    // 000000002AA0: BF800000
	s_nop 0                                                    // 000000002AA4: BF800000
	s_nop 0                                                    // 000000002AA8: BF800000
	s_nop 0                                                    // 000000002AAC: BF800000
	s_nop 0                                                    // 000000002AB0: BF800000
	s_nop 0                                                    // 000000002AB4: BF800000
	s_nop 0                                                    // 000000002AB8: BF800000
	s_nop 0                                                    // 000000002ABC: BF800000
	s_nop 0                                                    // 000000002AC0: BF800000
	s_nop 0                                                    // 000000002AC4: BF800000
	s_nop 0                                                    // 000000002AC8: BF800000
	s_nop 0                                                    // 000000002ACC: BF800000
	s_nop 0                                                    // 000000002AD0: BF800000
	s_nop 0                                                    // 000000002AD4: BF800000
	s_nop 0                                                    // 000000002AD8: BF800000
	s_nop 0                                                    // 000000002ADC: BF800000
	s_nop 0                                                    // 000000002AE0: BF800000
	s_nop 0                                                    // 000000002AE4: BF800000
	s_nop 0                                                    // 000000002AE8: BF800000
	s_nop 0                                                    // 000000002AEC: BF800000
	s_nop 0                                                    // 000000002AF0: BF800000
	s_nop 0                                                    // 000000002AF4: BF800000
	s_nop 0                                                    // 000000002AF8: BF800000
	s_nop 0                                                    // 000000002AFC: BF800000

0000000000002b00 <dots>:
	s_load_dwordx2 s[0:1], s[0:1], 0x0                         // 000000002B00: C0060000 00000000
	v_lshlrev_b32_e32 v2, 2, v0                                // 000000002B08: 24040082
	s_waitcnt lgkmcnt(0)                                       // 000000002B0C: BF8CC07F
	global_load_dwordx2 v[0:1], v2, s[0:1]                     // 000000002B10: DC548000 00000002
	s_load_dwordx2 s[2:3], s[0:1], 0x4                         // 000000002B18: C0060080 00000004
	s_waitcnt vmcnt(0) lgkmcnt(0)                              // 000000002B20: BF8C0070
	v_dot4_u32_u8 v1, v1, s3, 0                                // 000000002B24: D3A94001 1A000701
	v_dot4_u32_u8 v0, v0, s2, v1                               // 000000002B2C: D3A94000 1C040500
	s_nop 2                                                    // 000000002B34: BF800002
	v_dot4_u32_u8 v1, v0, v0, 1                                // 000000002B38: D3A94001 1A060100
	s_nop 2                                                    // 000000002B40: BF800002
	v_mul_lo_u32 v0, v1, v0                                    // 000000002B44: D2850000 00020101
	global_store_dword v2, v0, s[0:1]                          // 000000002B4C: DC708000 00000002
	s_endpgm                                                   // 000000002B54: BF810000

0000000000002b58 <__clang_ocl_kern_imp_dots>:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                    // 000000002B58: BF8C0000
	v_and_b32_e32 v2, 0x3ff, v31                               // 000000002B5C: 26043EFF 000003FF
	v_lshlrev_b32_e32 v2, 2, v2                                // 000000002B64: 24040482
	v_mov_b32_e32 v3, 0                                        // 000000002B68: 7E060280
	v_lshl_add_u64 v[2:3], v[0:1], 0, v[2:3]                   // 000000002B6C: D2080002 04090100
	global_load_dwordx2 v[4:5], v[2:3], off                    // 000000002B74: DC548000 047F0002
	global_load_dwordx2 v[6:7], v[0:1], off offset:4           // 000000002B7C: DC548004 067F0000
	s_waitcnt vmcnt(0)                                         // 000000002B84: BF8C0F70
	v_dot4_u32_u8 v0, v5, v7, 0                                // 000000002B88: D3A94000 1A020F05
	v_dot4_u32_u8 v0, v4, v6, v0                               // 000000002B90: D3A94000 1C020D04
	s_nop 2                                                    // 000000002B98: BF800002
	v_dot4_u32_u8 v1, v0, v0, 1                                // 000000002B9C: D3A94001 1A060100
	s_nop 2                                                    // 000000002BA4: BF800002
	v_mul_lo_u32 v0, v1, v0                                    // 000000002BA8: D2850000 00020101
	global_store_dword v[2:3], v0, off                         // 000000002BB0: DC708000 007F0002
	s_waitcnt vmcnt(0)                                         // 000000002BB8: BF8C0F70
	s_setpc_b64 s[30:31]                                       // 000000002BBC: BE801D1E
	s_nop 0                                                    // 000000002BC0: BF800000
	s_nop 0                                                    // 000000002BC4: BF800000
	s_nop 0                                                    // 000000002BC8: BF800000
	s_nop 0                                                    // 000000002BCC: BF800000
	s_nop 0                                                    // 000000002BD0: BF800000
	s_nop 0                                                    // 000000002BD4: BF800000
	s_nop 0                                                    // 000000002BD8: BF800000
	s_nop 0                                                    // 000000002BDC: BF800000
	s_nop 0                                                    // 000000002BE0: BF800000
	s_nop 0                                                    // 000000002BE4: BF800000
	s_nop 0                                                    // 000000002BE8: BF800000
	s_nop 0                                                    // 000000002BEC: BF800000
	s_nop 0                                                    // 000000002BF0: BF800000
	s_nop 0                                                    // 000000002BF4: BF800000
	s_nop 0                                                    // 000000002BF8: BF800000
	s_nop 0                                                    // 000000002BFC: BF800000
	s_nop 0                                                    // 000000002C00: BF800000
	s_nop 0                                                    // 000000002C04: BF800000
	s_nop 0                                                    // 000000002C08: BF800000
	s_nop 0                                                    // 000000002C0C: BF800000
	s_nop 0                                                    // 000000002C10: BF800000
	s_nop 0                                                    // 000000002C14: BF800000
	s_nop 0                                                    // 000000002C18: BF800000
	s_nop 0                                                    // 000000002C1C: BF800000
	s_nop 0                                                    // 000000002C20: BF800000
	s_nop 0                                                    // 000000002C24: BF800000
	s_nop 0                                                    // 000000002C28: BF800000
	s_nop 0                                                    // 000000002C2C: BF800000
	s_nop 0                                                    // 000000002C30: BF800000
	s_nop 0                                                    // 000000002C34: BF800000
	s_nop 0                                                    // 000000002C38: BF800000
	s_nop 0                                                    // 000000002C3C: BF800000
	s_nop 0                                                    // 000000002C40: BF800000
	s_nop 0                                                    // 000000002C44: BF800000
	s_nop 0                                                    // 000000002C48: BF800000
	s_nop 0                                                    // 000000002C4C: BF800000
	s_nop 0                                                    // 000000002C50: BF800000
	s_nop 0                                                    // 000000002C54: BF800000
	s_nop 0                                                    // 000000002C58: BF800000
	s_nop 0                                                    // 000000002C5C: BF800000
	s_nop 0                                                    // 000000002C60: BF800000
	s_nop 0                                                    // 000000002C64: BF800000
	s_nop 0                                                    // 000000002C68: BF800000
	s_nop 0                                                    // 000000002C6C: BF800000
	s_nop 0                                                    // 000000002C70: BF800000
	s_nop 0                                                    // 000000002C74: BF800000
	s_nop 0                                                    // 000000002C78: BF800000
	s_nop 0                                                    // 000000002C7C: BF800000
	s_nop 0                                                    // 000000002C80: BF800000
	s_nop 0                                                    // 000000002C84: BF800000
	s_nop 0                                                    // 000000002C88: BF800000
	s_nop 0                                                    // 000000002C8C: BF800000
	s_nop 0                                                    // 000000002C90: BF800000
	s_nop 0                                                    // 000000002C94: BF800000
	s_nop 0                                                    // 000000002C98: BF800000
	s_nop 0                                                    // 000000002C9C: BF800000
	s_nop 0                                                    // 000000002CA0: BF800000
	s_nop 0                                                    // 000000002CA4: BF800000
	s_nop 0                                                    // 000000002CA8: BF800000
	s_nop 0                                                    // 000000002CAC: BF800000
	s_nop 0                                                    // 000000002CB0: BF800000
	s_nop 0                                                    // 000000002CB4: BF800000
	s_nop 0                                                    // 000000002CB8: BF800000
	s_nop 0                                                    // 000000002CBC: BF800000
	s_nop 0                                                    // 000000002CC0: BF800000
	s_nop 0                                                    // 000000002CC4: BF800000
	s_nop 0                                                    // 000000002CC8: BF800000
	s_nop 0                                                    // 000000002CCC: BF800000
	s_nop 0                                                    // 000000002CD0: BF800000
	s_nop 0                                                    // 000000002CD4: BF800000
	s_nop 0                                                    // 000000002CD8: BF800000
	s_nop 0                                                    // 000000002CDC: BF800000
	s_nop 0                                                    // 000000002CE0: BF800000
	s_nop 0                                                    // 000000002CE4: BF800000
	s_nop 0                                                    // 000000002CE8: BF800000
	s_nop 0                                                    // 000000002CEC: BF800000
	s_nop 0                                                    // 000000002CF0: BF800000
	s_nop 0                                                    // 000000002CF4: BF800000
	s_nop 0                                                    // 000000002CF8: BF800000
	s_nop 0                                                    // 000000002CFC: BF800000
	s_nop 0                                                    // 000000002D00: BF800000
	s_nop 0                                                    // 000000002D04: BF800000
	s_nop 0                                                    // 000000002D08: BF800000
	s_nop 0                                                    // 000000002D0C: BF800000
	s_nop 0                                                    // 000000002D10: BF800000
	s_nop 0                                                    // 000000002D14: BF800000
	s_nop 0                                                    // 000000002D18: BF800000
	s_nop 0                                                    // 000000002D1C: BF800000
	s_nop 0                                                    // 000000002D20: BF800000
	s_nop 0                                                    // 000000002D24: BF800000
	s_nop 0                                                    // 000000002D28: BF800000
	s_nop 0                                                    // 000000002D2C: BF800000
	s_nop 0                                                    // 000000002D30: BF800000
	s_nop 0                                                    // 000000002D34: BF800000
	s_nop 0                                                    // 000000002D38: BF800000
	s_nop 0                                                    // 000000002D3C: BF800000
	s_nop 0                                                    // 000000002D40: BF800000
	s_nop 0                                                    // 000000002D44: BF800000
	s_nop 0                                                    // 000000002D48: BF800000
	s_nop 0                                                    // 000000002D4C: BF800000
	s_nop 0                                                    // 000000002D50: BF800000
	s_nop 0                                                    // 000000002D54: BF800000
	s_nop 0                                                    // 000000002D58: BF800000
	s_nop 0                                                    // 000000002D5C: BF800000
	s_nop 0                                                    // 000000002D60: BF800000
	s_nop 0                                                    // 000000002D64: BF800000
	s_nop 0                                                    // 000000002D68: BF800000
	s_nop 0                                                    // 000000002D6C: BF800000
	s_nop 0                                                    // 000000002D70: BF800000
	s_nop 0                                                    // 000000002D74: BF800000
	s_nop 0                                                    // 000000002D78: BF800000
	s_nop 0                                                    // 000000002D7C: BF800000
	s_nop 0                                                    // 000000002D80: BF800000
	s_nop 0                                                    // 000000002D84: BF800000
	s_nop 0                                                    // 000000002D88: BF800000
	s_nop 0                                                    // 000000002D8C: BF800000
	s_nop 0                                                    // 000000002D90: BF800000
	s_nop 0                                                    // 000000002D94: BF800000
	s_nop 0                                                    // 000000002D98: BF800000
	s_nop 0                                                    // 000000002D9C: BF800000
	s_nop 0                                                    // 000000002DA0: BF800000
	s_nop 0                                                    // 000000002DA4: BF800000
	s_nop 0                                                    // 000000002DA8: BF800000
	s_nop 0                                                    // 000000002DAC: BF800000
	s_nop 0                                                    // 000000002DB0: BF800000
	s_nop 0                                                    // 000000002DB4: BF800000
	s_nop 0                                                    // 000000002DB8: BF800000
	s_nop 0                                                    // 000000002DBC: BF800000
	s_nop 0                                                    // 000000002DC0: BF800000
	s_nop 0                                                    // 000000002DC4: BF800000
	s_nop 0                                                    // 000000002DC8: BF800000
	s_nop 0                                                    // 000000002DCC: BF800000
	s_nop 0                                                    // 000000002DD0: BF800000
	s_nop 0                                                    // 000000002DD4: BF800000
	s_nop 0                                                    // 000000002DD8: BF800000
	s_nop 0                                                    // 000000002DDC: BF800000
	s_nop 0                                                    // 000000002DE0: BF800000
	s_nop 0                                                    // 000000002DE4: BF800000
	s_nop 0                                                    // 000000002DE8: BF800000
	s_nop 0                                                    // 000000002DEC: BF800000
	s_nop 0                                                    // 000000002DF0: BF800000
	s_nop 0                                                    // 000000002DF4: BF800000
	s_nop 0                                                    // 000000002DF8: BF800000
	s_nop 0                                                    // 000000002DFC: BF800000
	s_nop 0                                                    // 000000002E00: BF800000
	s_nop 0                                                    // 000000002E04: BF800000
	s_nop 0                                                    // 000000002E08: BF800000
	s_nop 0                                                    // 000000002E0C: BF800000
	s_nop 0                                                    // 000000002E10: BF800000
	s_nop 0                                                    // 000000002E14: BF800000
	s_nop 0                                                    // 000000002E18: BF800000
	s_nop 0                                                    // 000000002E1C: BF800000
	s_nop 0                                                    // 000000002E20: BF800000
	s_nop 0                                                    // 000000002E24: BF800000
	s_nop 0                                                    // 000000002E28: BF800000
	s_nop 0                                                    // 000000002E2C: BF800000
	s_nop 0                                                    // 000000002E30: BF800000
	s_nop 0                                                    // 000000002E34: BF800000
	s_nop 0                                                    // 000000002E38: BF800000
	s_nop 0                                                    // 000000002E3C: BF800000
	s_nop 0                                                    // 000000002E40: BF800000
	s_nop 0                                                    // 000000002E44: BF800000
	s_nop 0                                                    // 000000002E48: BF800000
	s_nop 0                                                    // 000000002E4C: BF800000
	s_nop 0                                                    // 000000002E50: BF800000
	s_nop 0                                                    // 000000002E54: BF800000
	s_nop 0                                                    // 000000002E58: BF800000
	s_nop 0                                                    // 000000002E5C: BF800000
	s_nop 0                                                    // 000000002E60: BF800000
	s_nop 0                                                    // 000000002E64: BF800000
	s_nop 0                                                    // 000000002E68: BF800000
	s_nop 0                                                    // 000000002E6C: BF800000
	s_nop 0                                                    // 000000002E70: BF800000
	s_nop 0                                                    // 000000002E74: BF800000
	s_nop 0                                                    // 000000002E78: BF800000
	s_nop 0                                                    // 000000002E7C: BF800000
	s_nop 0                                                    // 000000002E80: BF800000
	s_nop 0                                                    // 000000002E84: BF800000
	s_nop 0                                                    // 000000002E88: BF800000
	s_nop 0                                                    // 000000002E8C: BF800000
	s_nop 0                                                    // 000000002E90: BF800000
	s_nop 0                                                    // 000000002E94: BF800000
	s_nop 0                                                    // 000000002E98: BF800000
	s_nop 0                                                    // 000000002E9C: BF800000
	s_nop 0                                                    // 000000002EA0: BF800000
	s_nop 0                                                    // 000000002EA4: BF800000
	s_nop 0                                                    // 000000002EA8: BF800000
	s_nop 0                                                    // 000000002EAC: BF800000
	s_nop 0                                                    // 000000002EB0: BF800000
	s_nop 0                                                    // 000000002EB4: BF800000
	s_nop 0                                                    // 000000002EB8: BF800000
	s_nop 0                                                    // 000000002EBC: BF800000
	s_nop 0                                                    // 000000002EC0: BF800000
	s_nop 0                                                    // 000000002EC4: BF800000
	s_nop 0                                                    // 000000002EC8: BF800000
	s_nop 0                                                    // 000000002ECC: BF800000
	s_nop 0                                                    // 000000002ED0: BF800000
	s_nop 0                                                    // 000000002ED4: BF800000
	s_nop 0                                                    // 000000002ED8: BF800000
	s_nop 0                                                    // 000000002EDC: BF800000
	s_nop 0                                                    // 000000002EE0: BF800000
	s_nop 0                                                    // 000000002EE4: BF800000
	s_nop 0                                                    // 000000002EE8: BF800000
	s_nop 0                                                    // 000000002EEC: BF800000
	s_nop 0                                                    // 000000002EF0: BF800000
	s_nop 0                                                    // 000000002EF4: BF800000
	s_nop 0                                                    // 000000002EF8: BF800000
	s_nop 0                                                    // 000000002EFC: BF800000
	s_nop 0                                                    // 000000002F00: BF800000
	s_nop 0                                                    // 000000002F04: BF800000
	s_nop 0                                                    // 000000002F08: BF800000
	s_nop 0                                                    // 000000002F0C: BF800000
	s_nop 0                                                    // 000000002F10: BF800000
	s_nop 0                                                    // 000000002F14: BF800000
	s_nop 0                                                    // 000000002F18: BF800000
	s_nop 0                                                    // 000000002F1C: BF800000
	s_nop 0                                                    // 000000002F20: BF800000
	s_nop 0                                                    // 000000002F24: BF800000
	s_nop 0                                                    // 000000002F28: BF800000
	s_nop 0                                                    // 000000002F2C: BF800000
	s_nop 0                                                    // 000000002F30: BF800000
	s_nop 0                                                    // 000000002F34: BF800000
	s_nop 0                                                    // 000000002F38: BF800000
	s_nop 0                                                    // 000000002F3C: BF800000
	s_nop 0                                                    // 000000002F40: BF800000
	s_nop 0                                                    // 000000002F44: BF800000
	s_nop 0                                                    // 000000002F48: BF800000
	s_nop 0                                                    // 000000002F4C: BF800000
	s_nop 0                                                    // 000000002F50: BF800000
	s_nop 0                                                    // 000000002F54: BF800000
	s_nop 0                                                    // 000000002F58: BF800000
	s_nop 0                                                    // 000000002F5C: BF800000
	s_nop 0                                                    // 000000002F60: BF800000
	s_nop 0                                                    // 000000002F64: BF800000
	s_nop 0                                                    // 000000002F68: BF800000
	s_nop 0                                                    // 000000002F6C: BF800000
	s_nop 0                                                    // 000000002F70: BF800000
	s_nop 0                                                    // 000000002F74: BF800000
	s_nop 0                                                    // 000000002F78: BF800000
	s_nop 0                                                    // 000000002F7C: BF800000
	s_nop 0                                                    // 000000002F80: BF800000
	s_nop 0                                                    // 000000002F84: BF800000
	s_nop 0                                                    // 000000002F88: BF800000
	s_nop 0                                                    // 000000002F8C: BF800000
	s_nop 0                                                    // 000000002F90: BF800000
	s_nop 0                                                    // 000000002F94: BF800000
	s_nop 0                                                    // 000000002F98: BF800000
	s_nop 0                                                    // 000000002F9C: BF800000
	s_nop 0                                                    // 000000002FA0: BF800000
	s_nop 0                                                    // 000000002FA4: BF800000
	s_nop 0                                                    // 000000002FA8: BF800000
	s_nop 0                                                    // 000000002FAC: BF800000
	s_nop 0                                                    // 000000002FB0: BF800000
	s_nop 0                                                    // 000000002FB4: BF800000
	s_nop 0                                                    // 000000002FB8: BF800000
	s_nop 0                                                    // 000000002FBC: BF800000
