.set stride, 1 + 2 << 3
.macro .clear first, count=2
  .set i, 0
  .rept \count
    v_mov_b32 v[\first + i], 0
    i = i + 1
  .endr
.endm
