// Matrix instructions of a single warp.
#include "corpus.h"

// Every MMA is offered the same operands, and takes as many registers of each matrix as its shape needs.
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define FOUR(c, v, i) c(v[i]), c(v[i + 1]), c(v[i + 2]), c(v[i + 3])

// Two in a row, so that one waits for the other's accumulator.
#define CHAIN(T, c, text, D, A, B, rest) { \
  T d[8], a[8], b[4]; \
  for (int i = 0; i < 8; i++) d[i] = i < size(D) ? io.get<T>() : 0, a[i] = io.get<T>(); \
  for (int i = 0; i < 2; i++) { \
    for (T &v : b) v = io.get<T>(); \
    asm volatile(text " " D ", " A ", " B ", " D rest ";" : FOUR("+" c, d, 0), FOUR("+" c, d, 4) \
                 : FOUR(c, a, 0), FOUR(c, a, 4), FOUR(c, b, 0), IN(r), IN(r)); \
  } \
  for (int i = 0; i < size(D); i++) io.put(d[i]); }
#define size(list) int(sizeof(list) / 4)
#define MMA(shape, types, D, A, B, rest) CHAIN(r_t, "r", "mma.sync.aligned." shape ".row.col." types, D, A, B, rest)
#define DENSE(shape, types, D, A, B) MMA(shape, types, D, A, B, "")
#define DOUBLE(shape, D, A, B) CHAIN(double, "d", "mma.sync.aligned." shape ".row.col.f64.f64.f64.f64", D, A, B, "")
#define SP(shape, types, D, A, B, rest) \
  CHAIN(r_t, "r", "mma.sp::ordered_metadata.sync.aligned." shape ".row.col." types, D, A, B, ", %20, 0" rest)
#define SPARSE(shape, types, D, A, B) SP(shape, types, D, A, B, "")
#define SCALES ", %21, {0, 0}, %20, {0, 0}"

KERNEL dense_floats(IO) {
  BEGIN;
#if ARCH < 800  // Later chips emulate this shape.
  DENSE("m8n8k4", "f16.f16.f16.f16", D4, A2, B2) DENSE("m8n8k4", "f32.f16.f16.f32", D8, A2, B2)
#endif
#if ARCH >= 750
  DENSE("m16n8k8", "f16.f16.f16.f16", D2, A2, B1) DENSE("m16n8k8", "f32.f16.f16.f32", D4, A2, B1)
#endif
#if ARCH >= 800
  DENSE("m16n8k16", "f16.f16.f16.f16", D2, A4, B2) DENSE("m16n8k16", "f32.f16.f16.f32", D4, A4, B2)
  DENSE("m16n8k8", "f32.bf16.bf16.f32", D4, A2, B1) DENSE("m16n8k16", "f32.bf16.bf16.f32", D4, A4, B2)
  DENSE("m16n8k4", "f32.tf32.tf32.f32", D4, A2, B1) DENSE("m16n8k8", "f32.tf32.tf32.f32", D4, A4, B2)
  DOUBLE("m8n8k4", D2, A1, B1)
#endif
#if ARCH >= 890
  DENSE("m16n8k32", "f32.e4m3.e5m2.f32", D4, A4, B2) DENSE("m16n8k32", "f16.e5m2.e4m3.f16", D2, A4, B2)
  DENSE("m16n8k16", "f32.e4m3.e4m3.f32", D4, A2, B1)
#endif
#if ARCH >= 900
  DOUBLE("m16n8k4", D4, A2, B1) DOUBLE("m16n8k8", D4, A4, B2) DOUBLE("m16n8k16", D4, A8, B4)
#endif
}

#if ARCH >= 750
KERNEL dense_integers(IO) {
  BEGIN;
  DENSE("m8n8k16", "s32.s8.u8.s32", D2, A1, B1) DENSE("m8n8k32", "satfinite.s32.u4.s4.s32", D2, A1, B1)
  DENSE("m8n8k128", "s32.b1.b1.s32.xor.popc", D2, A1, B1)
#if ARCH >= 800
  DENSE("m16n8k16", "s32.u8.u8.s32", D4, A2, B1) DENSE("m16n8k32", "satfinite.s32.s8.s8.s32", D4, A4, B2)
  DENSE("m16n8k32", "s32.s4.s4.s32", D4, A2, B1) DENSE("m16n8k64", "s32.u4.u4.s32", D4, A4, B2)
  DENSE("m16n8k128", "s32.b1.b1.s32.and.popc", D4, A2, B1) DENSE("m16n8k256", "s32.b1.b1.s32.and.popc", D4, A4, B2)
#endif
}

KERNEL fragments(IO) {
  BEGIN;
  __shared__ uint4 tile[32];
  tile[threadIdx.x] = ((const uint4 *)in)[threadIdx.x];
  r_t row = shared(tile + threadIdx.x), d[4] = {};
#define MOVE(text) __syncwarp(); asm volatile(text : FOUR("+r", d, 0) : "r"(row) : "memory"); for (r_t v : d) io.put(v);
  MOVE("ldmatrix.sync.aligned.m8n8.x4.shared.b16 " D4 ", [%4];")
  MOVE("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 " D2 ", [%4];")
  MOVE("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%4];")
  MOVE("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;")
#if ARCH >= 900
  MOVE("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%4], " D4 ";")
  MOVE("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%4], " D2 ";")
#endif
#if ARCH >= 1000
  MOVE("stmatrix.sync.aligned.m16n8.x1.trans.shared.b8 [%4], {%0};")
  MOVE("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 " D2 ", [%4];")
  MOVE("ldmatrix.sync.aligned.m8n16.x2.shared.b8x16.b4x16_p64 " D2 ", [%4];")
#endif
}
#endif

#if ARCH >= 800
KERNEL sparse(IO) {
  BEGIN;
  SPARSE("m16n8k16", "f16.f16.f16.f16", D2, A2, B2) SPARSE("m16n8k32", "f32.f16.f16.f32", D4, A4, B4)
  SPARSE("m16n8k16", "f32.bf16.bf16.f32", D4, A2, B2) SPARSE("m16n8k32", "f32.bf16.bf16.f32", D4, A4, B4)
  SPARSE("m16n8k8", "f32.tf32.tf32.f32", D4, A2, B2) SPARSE("m16n8k16", "f32.tf32.tf32.f32", D4, A4, B4)
  SPARSE("m16n8k32", "s32.s8.u8.s32", D4, A2, B2) SPARSE("m16n8k64", "s32.s8.s8.s32", D4, A4, B4)
  SPARSE("m16n8k64", "s32.s4.u4.s32", D4, A2, B2) SPARSE("m16n8k128", "s32.s4.s4.s32", D4, A4, B4)
#if ARCH >= 890
  SPARSE("m16n8k64", "f32.e4m3.e5m2.f32", D4, A4, B4)
#endif
}
#endif

#if ARCH >= 1200
KERNEL narrow_and_scaled(IO) {
  BEGIN;
  DENSE("m16n8k32", "kind::f8f6f4.f32.e2m1.e3m2.f32", D4, A4, B2)
  SPARSE("m16n8k64", "kind::f8f6f4.f16.e2m3.e4m3.f16", D2, A4, B4)
  MMA("m16n8k32", "kind::mxf8f6f4.block_scale.scale_vec::1X.f32.e4m3.e2m1.f32.ue8m0", D4, A4, B2, SCALES)
  MMA("m16n8k64", "kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0", D4, A4, B2, SCALES)
  MMA("m16n8k64", "kind::mxf4nvf4.block_scale.scale_vec::4X.f32.e2m1.e2m1.f32.ue4m3", D4, A4, B2, SCALES)
  SP("m16n8k64", "kind::mxf8f6f4.block_scale.scale_vec::1X.f32.e5m2.e2m3.f32.ue8m0", D4, A4, B4, SCALES)
  SP("m16n8k128", "kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0", D4, A4, B4, SCALES)
}
#endif
