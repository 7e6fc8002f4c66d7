; Apart from graphics.ll, because r600 and r700 have no RAT.

define amdgpu_kernel void @typed_store(<4 x i32> %value, <4 x i32> %index) {
  call void @llvm.r600.rat.store.typed(<4 x i32> %value, <4 x i32> %index, i32 1)
  ret void
}

declare void @llvm.r600.rat.store.typed(<4 x i32>, <4 x i32>, i32)
