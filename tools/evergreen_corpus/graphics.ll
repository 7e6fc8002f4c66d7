; What OpenCL does not reach: the graphics intrinsics and constant buffers.
; Of the texture intrinsics, llc 19 selects only tex and texc.
; Address space 8 + n is constant buffer n.

define amdgpu_ps void @textures(<4 x float> inreg %a) {
  %tex = call <4 x float> @llvm.r600.tex(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 0, i32 1, i32 1, i32 1, i32 1)
  %texc = call <4 x float> @llvm.r600.texc(<4 x float> %tex, i32 1, i32 2, i32 3, i32 3, i32 1, i32 0, i32 0, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %texc, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @two_samples(<4 x float> inreg %a, <4 x float> inreg %b) {
  %uv = shufflevector <4 x float> %a, <4 x float> poison, <4 x i32> <i32 1, i32 0, i32 poison, i32 poison>
  %first = call <4 x float> @llvm.r600.tex(<4 x float> %uv, i32 0, i32 0, i32 0, i32 2, i32 0, i32 1, i32 1, i32 1, i32 1)
  %second = call <4 x float> @llvm.r600.tex(<4 x float> %b, i32 0, i32 0, i32 0, i32 3, i32 1, i32 1, i32 1, i32 0, i32 1)
  %blend = fmul <4 x float> %first, %second
  call void @llvm.r600.store.swizzle(<4 x float> %blend, i32 0, i32 0)
  ret void
}

define amdgpu_vs void @exports(<4 x float> inreg %a, <4 x float> inreg %b) {
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 60, i32 1)
  %fixed = shufflevector <4 x float> %b, <4 x float> <float 0.0, float 1.0, float poison, float poison>, <4 x i32> <i32 2, i32 4, i32 5, i32 poison>
  call void @llvm.r600.store.swizzle(<4 x float> %fixed, i32 0, i32 2)
  call void @llvm.r600.store.swizzle(<4 x float> %b, i32 1, i32 2)
  ret void
}

define amdgpu_vs void @streams(<4 x float> inreg %a, <4 x float> inreg %b) {
  call void @llvm.r600.store.stream.output(<4 x float> %a, i32 0, i32 0, i32 15)
  call void @llvm.r600.store.stream.output(<4 x float> %b, i32 4, i32 1, i32 3)
  call void @llvm.r600.store.stream.output(<4 x float> %a, i32 8, i32 2, i32 1)
  call void @llvm.r600.store.stream.output(<4 x float> %b, i32 12, i32 3, i32 7)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 60, i32 1)
  ret void
}

define amdgpu_vs void @dot_products(<4 x float> inreg %a, <4 x float> inreg %b) {
  %ab = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %b)
  %bb = call float @llvm.r600.dot4(<4 x float> %b, <4 x float> %b)
  %scale = call float @llvm.r600.recipsqrt.clamped.f32(float %bb)
  %cosine = fmul float %ab, %scale
  %x = insertelement <4 x float> poison, float %cosine, i32 0
  %xy = insertelement <4 x float> %x, float %ab, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %xy, i32 60, i32 1)
  ret void
}

define amdgpu_ps void @cube_map(<4 x float> inreg %a) {
  %face = call <4 x float> @llvm.r600.cube(<4 x float> %a)
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %face, i32 0, i32 0, i32 0, i32 2, i32 0, i32 1, i32 1, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %texel, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @discard(<4 x float> inreg %a) {
  %alpha = extractelement <4 x float> %a, i32 3
  call void @llvm.r600.kill(float %alpha)
  %square = fmul <4 x float> %a, %a
  call void @llvm.r600.store.swizzle(<4 x float> %square, i32 0, i32 0)
  ret void
}

define amdgpu_vs void @constant_buffers(<4 x float> inreg %a) {
  %near = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 1)
  %far = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 70)
  %other = load <4 x float>, ptr addrspace(9) getelementptr (<4 x float>, ptr addrspace(9) null, i32 3)
  %product = fmul <4 x float> %a, %near
  %sum = fadd <4 x float> %product, %far
  %result = fmul <4 x float> %sum, %other
  call void @llvm.r600.store.swizzle(<4 x float> %result, i32 60, i32 1)
  ret void
}

define amdgpu_vs void @indexed_constant(<4 x float> inreg %a) {
  %x = extractelement <4 x float> %a, i32 0
  %index = fptosi float %x to i32
  %address = getelementptr <4 x float>, ptr addrspace(9) null, i32 %index
  %row = load <4 x float>, ptr addrspace(9) %address
  call void @llvm.r600.store.swizzle(<4 x float> %row, i32 60, i32 1)
  ret void
}

define amdgpu_ps void @"quoted-name"(<4 x float> inreg %a) {
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  ret void
}

declare <4 x float> @llvm.r600.tex(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.r600.texc(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.r600.cube(<4 x float>)
declare float @llvm.r600.dot4(<4 x float>, <4 x float>)
declare float @llvm.r600.recipsqrt.clamped.f32(float)
declare void @llvm.r600.kill(float)
declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
declare void @llvm.r600.store.stream.output(<4 x float>, i32, i32, i32)
