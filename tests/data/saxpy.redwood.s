	.text
	.section	.AMDGPU.config,"",@progbits
	.long	166100
	.long	516
	.long	165900
	.long	0
	.long	166120
	.long	0
	.text
	.globl	saxpy                           ; -- Begin function saxpy
	.p2align	8
	.type	saxpy,@function
saxpy:                                  ; @saxpy
saxpy$local:
	.type	saxpy$local,@function
; %bb.0:
	ALU_PUSH_BEFORE 1, @20, KC0[CB0:0-32], KC1[]
	JUMP @14 POP:1
	ALU 7, @22, KC0[CB0:0-32], KC1[]
	LOOP_START_DX10 @13
	ALU 2, @30, KC0[], KC1[]
	TEX 1 @16
	ALU 2, @33, KC0[], KC1[]
	MEM_RAT_CACHELESS STORE_RAW T2.X, T3.X, 0
	ALU_PUSH_BEFORE 6, @36, KC0[], KC1[]
	JUMP @12 POP:1
	LOOP_BREAK @12
	POP @12 POP:1
	END_LOOP @4
	POP @14 POP:1
	CF_END
	PAD
	Fetch clause starting at 16:
	  VTX_READ_32 T3.X, T3.X, 0, #1
	  VTX_READ_32 T2.X, T2.X, 0, #1
	ALU clause starting at 20:
	  SETGE_INT * T0.W, T0.X, KC0[3].X,  
	  PRED_SETE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
	ALU clause starting at 22:
	  LSHL   T0.W, T0.X, literal.x,  
	  MOV * T1.W, KC0[2].Z,  
	2(2.802597e-45), 0(0.000000e+00)
	  ADD_INT   T2.X, PS, PV.W,  
	  MOV * T1.W, KC0[2].Y,  
	  ADD_INT   T1.X, PV.W, T0.W,  
	  MOV   T0.W, KC0[2].W,  
	  MOV * T1.W, KC0[3].X,  
	ALU clause starting at 30:
	  MOV   T3.X, T1.X,  
	  ADD_INT * T2.W, T2.X, literal.x,  BS:VEC_120/SCL_212
	256(3.587324e-43), 0(0.000000e+00)
	ALU clause starting at 33:
	  MULADD_IEEE   T2.X, T0.W, T2.X, T3.X, BS:VEC_201
	  LSHR * T3.X, T1.X, literal.x,  
	2(2.802597e-45), 0(0.000000e+00)
	ALU clause starting at 36:
	  MOV   T2.X, T2.W,  
	  ADD_INT * T0.X, T0.X, literal.x,  
	64(8.968310e-44), 0(0.000000e+00)
	  ADD_INT   T1.X, T1.X, literal.x,  
	  SETGE_INT * T2.W, PS, T1.W,  
	256(3.587324e-43), 0(0.000000e+00)
	  PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
.Lfunc_end0:
	.size	saxpy, .Lfunc_end0-saxpy
	.size	saxpy$local, .Lfunc_end0-saxpy
                                        ; -- End function
	.section	.AMDGPU.csdata,"",@progbits
	;SQ_PGM_RESOURCES:STACK_SIZE = 2
	.hidden	__oclc_ABI_version              ; @__oclc_ABI_version
	.type	__oclc_ABI_version,@object
	.text
	.weak	__oclc_ABI_version
	.p2align	2
__oclc_ABI_version:
	.long	500                             ; 0x1f4
	.size	__oclc_ABI_version, 4

	.section	".note.GNU-stack","",@progbits
	.addrsig
