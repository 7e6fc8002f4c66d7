// Asynchronous matrix instructions: Hopper's wgmma and Blackwell's tcgen05.
#include "corpus.h"

#define EIGHT(c, v) c(v[0]), c(v[1]), c(v[2]), c(v[3]), c(v[4]), c(v[5]), c(v[6]), c(v[7])
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"

#if ARCH >= 900
// Fills shared memory, and returns a matrix descriptor of it.
DEVICE l_t stage(Io &io) {
  __shared__ alignas(1024) l_t tile[4096];
  for (int i = threadIdx.x; i < 4096; i += blockDim.x) tile[i] = io.get<l_t>();
  DO("fence.proxy.async;");
  __syncthreads();
  return (shared(tile) >> 4 & 0x3fff) | 8ull << 16 | 16ull << 32 | (l_t)HAS_TCGEN05 << 46;
}

KERNEL __launch_bounds__(384, 1) trade_registers(IO) {
  BEGIN;
  if (threadIdx.x < 128) {
    DO("setmaxnreg.dec.sync.aligned.u32 40;");
    io.put(io.get());
  } else {
    DO("setmaxnreg.inc.sync.aligned.u32 232;");
    io.put(io.get<double>() * io.get<double>());
  }
}
#endif

#if HAS_WGMMA
#define SHARED_A ", %8, %8"
#define REGISTER_A ", {%9, %10, %11, %12}, %8"
// One group stays in flight while the next is issued. The empty asm keeps reads of the result after the last wait.
#define WGMMA(name, T, c, op, operands) KERNEL name(IO, int steps) { \
  BEGIN; \
  l_t matrix = stage(io); \
  T d[8] = {}; \
  r_t a[] = {io.get(), io.get(), io.get(), io.get(), io.get()}; \
  _Pragma("unroll 1") for (int step = 0; step < steps; step++) { \
    DO("wgmma.fence.sync.aligned;"); \
    for (int k = 0; k < 2; k++) \
      asm volatile("wgmma.mma_async" op " " D8 operands ";" : EIGHT("+" c, d) \
                   : "l"(matrix + (step & 3) * 256 + k * 16), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4])); \
    DO("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;"); \
  } \
  DO("wgmma.wait_group.sync.aligned 0;"); \
  asm volatile("" : EIGHT("+" c, d)); \
  for (T v : d) io.put(v); }
#define SYNC ".sync.aligned."
WGMMA(half_shared, float, "f", SYNC "m64n16k16.f32.f16.f16", SHARED_A ", 1, 1, 1, 0, 0")
WGMMA(half_registers, r_t, "r", SYNC "m64n32k16.f16.f16.f16", REGISTER_A ", 1, 1, 1, 1")
WGMMA(bfloat_transposed, float, "f", SYNC "m64n16k16.f32.bf16.bf16", SHARED_A ", 1, -1, 1, 1, 1")
WGMMA(tf32_registers, float, "f", SYNC "m64n16k8.f32.tf32.tf32", REGISTER_A ", 1, 1, -1")
WGMMA(fp8_shared, float, "f", SYNC "m64n16k32.f32.e4m3.e5m2", SHARED_A ", 1, 1, 1")
WGMMA(int8_registers, r_t, "r", SYNC "m64n16k32.s32.s8.u8", REGISTER_A ", 1")
WGMMA(bits_shared, r_t, "r", SYNC "m64n16k256.s32.b1.b1.and.popc", SHARED_A ", 1")
WGMMA(half_sparse, float, "f", ".sp" SYNC "m64n16k32.f32.f16.f16", SHARED_A ", %13, 0, 1, 1, 1, 0, 0")
#endif

#if HAS_TCGEN05
#if ARCH == 1030 || ARCH == 1070
#define INT8(text)
#else
#define INT8(text) text
#endif

template <int CTAS> DEVICE void meet() {
  DO("tcgen05.fence::before_thread_sync;");
  if (CTAS == 2) cluster_sync(); else __syncthreads();
  DO("tcgen05.fence::after_thread_sync;");
}

// The host supplies the instruction descriptors, one for each MMA.
#define TCGEN05(name, CTAS, GROUP, MULTICAST, extra) \
KERNEL __cluster_dims__(CTAS) name(IO, int steps, uint4 kinds, uint4 more) { \
  BEGIN; \
  __shared__ r_t slot; \
  __shared__ l_t word; \
  l_t matrix = stage(io); \
  r_t barrier = barrier_for_one(&word), d[8]; \
  if (threadIdx.x < 32) \
    DO("tcgen05.alloc" GROUP ".sync.aligned.shared::cta.b32 [%0], 256;" \
       "tcgen05.relinquish_alloc_permit" GROUP ".sync.aligned;", "r"(shared(&slot))); \
  meet<CTAS>(); \
  r_t base = slot, own = base + (threadIdx.x / 32 << 21); \
  for (int step = 0; step < steps; step++) { \
    for (r_t &v : d) v = io.get(); \
    DO("tcgen05.st.sync.aligned.32x32b.x8.b32 [%8], " D8 ";" \
       "tcgen05.st.sync.aligned.16x128b.x1.unpack::16b.b32 [%8+128], {%0, %1};" \
       "tcgen05.wait::st.sync.aligned;", EIGHT("r", d), "r"(own)); \
    meet<CTAS>(); \
    if (blockIdx.x % CTAS == 0 && threadIdx.x < 32 && elect()) \
      DO("{.reg .pred p; setp.ne.b32 p, %2, 0;" \
         "tcgen05.cp" GROUP ".128x256b [%0+160], %1;" \
         "tcgen05.cp" GROUP ".32x128b.warpx4 [%0+192], %1;" \
         "tcgen05.mma" GROUP ".kind::f16 [%0], %1, %1, %4, p;" \
         "tcgen05.mma" GROUP ".kind::tf32 [%0], [%0+160], %1, %5, 1;" \
         "tcgen05.mma" GROUP ".kind::f8f6f4 [%0], %1, %1, %6, 1;" \
         INT8("tcgen05.mma" GROUP ".kind::i8 [%0+64], %1, %1, %7, p;") \
         "tcgen05.mma.sp" GROUP ".kind::f16 [%0], %1, %1, [%0+192], %8, 1;" \
         "tcgen05.mma" GROUP ".kind::mxf8f6f4.block_scale [%0], %1, %1, %9, [%0+192], [%0+192], 1;" \
         "tcgen05.mma" GROUP ".kind::mxf4nvf4.block_scale.block16 [%0], %1, %1, %10, [%0+192], [%0+192], 1;" \
         extra "tcgen05.commit" GROUP ".mbarrier::arrive::one.shared::cluster" MULTICAST ";}", \
         "r"(base), "l"(matrix), "r"(step), "r"(barrier), "r"(kinds.x), "r"(kinds.y), "r"(kinds.z), "r"(kinds.w), \
         "r"(more.x), "r"(more.y), "r"(more.z), "r"(more.w), "h"((h_t)3)); \
    wait(barrier, step & 1); \
    DO("tcgen05.fence::after_thread_sync;"); \
    READ("32x32b.x8.b32 " D8 ", [%8]") READ("16x256b.x2.b32 " D8 ", [%8]") \
    READ("16x64b.x8.pack::16b.b32 " D8 ", [%8]") READ("16x32bx2.x8.b32 " D8 ", [%8], 8") \
  } \
  meet<CTAS>(); \
  if (threadIdx.x < 32) DO("tcgen05.dealloc" GROUP ".sync.aligned.b32 %0, 256;", "r"(base)); }
#define READ(text) \
  asm volatile("tcgen05.ld.sync.aligned." text "; tcgen05.wait::ld.sync.aligned;" \
               : EIGHT("=r", d) : "r"(own) : "memory"); \
  for (r_t v : d) io.put(v);
TCGEN05(one_block, 1, ".cta_group::1", ".b64 [%3]",
        "tcgen05.mma.ws.cta_group::1.kind::f16 [%0+96], %1, %1, %11, p; tcgen05.shift.cta_group::1.down [%0+160];")
TCGEN05(two_blocks, 2, ".cta_group::2", ".multicast::cluster.b64 [%3], %12", "")
#endif
