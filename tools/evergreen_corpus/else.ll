; An if with an else. The IR structurizer would make it two ifs, so llc runs without that pass here.

define amdgpu_ps void @two_arms(<4 x float> inreg %a) {
  %x = extractelement <4 x float> %a, i32 0
  %positive = fcmp ogt float %x, 0.0
  br i1 %positive, label %then, label %else
then:
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %a, i32 0, i32 0, i32 0, i32 1, i32 0, i32 1, i32 1, i32 1, i32 1)
  br label %join
else:
  %other = call <4 x float> @llvm.r600.tex(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  br label %join
join:
  %colour = phi <4 x float> [ %texel, %then ], [ %other, %else ]
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}

declare <4 x float> @llvm.r600.tex(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
