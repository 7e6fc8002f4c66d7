// Asynchronous copies, the barriers that track them, and clusters.
#include "corpus.h"

KERNEL through_registers(IO) {
  BEGIN;
  __shared__ uint4 tile[128];
  tile[threadIdx.x] = ((const uint4 *)in)[threadIdx.x];
  __syncthreads();
  io.put(((short *)tile)[io.get() & 1023] + ((l_t *)tile)[io.get() & 255]);
}

#if ARCH >= 800
template <int STAGES> __global__ void pipeline(IO, int steps) {
  BEGIN;
  __shared__ uint4 tiles[STAGES][128];
  auto fetch = [&](int step) {
    if (step < steps)
      DO("cp.async.cg.shared.global [%0], [%1], 16;", "r"(shared(&tiles[step % STAGES][threadIdx.x])),
         "l"(in + 2 * (step * 128 + threadIdx.x)));
    DO("cp.async.commit_group;");
  };
  for (int step = 0; step < STAGES - 1; step++) fetch(step);
  for (int step = 0; step < steps; step++) {
    DO("cp.async.wait_group %0;", "n"(STAGES - 2));
    __syncthreads();
    fetch(step + STAGES - 1);
    io.put(tiles[step % STAGES][threadIdx.x ^ 33].y);
  }
  DO("cp.async.wait_all;");
}
template __global__ void pipeline<2>(IO, int);
template __global__ void pipeline<4>(IO, int);

KERNEL copy_with_mbarrier(IO) {
  BEGIN;
  __shared__ l_t tile[128], word;
  r_t barrier = shared(&word), done;
  if (threadIdx.x == 0) DO("mbarrier.init.shared.b64 [%0], 128;", "r"(barrier));
  __syncthreads();
  DO("cp.async.ca.shared.global [%0], [%1], 8, %2;", "r"(shared(tile + threadIdx.x)), "l"(io.in), "r"(io.get() & 8));
  DO("cp.async.mbarrier.arrive.shared.b64 [%0];", "r"(barrier));
  l_t state;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(state) : "r"(barrier) : "memory");
  do
    asm volatile("{.reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p;}"
                 : "=r"(done) : "r"(barrier), "l"(state) : "memory");
  while (!done);
  io.put(tile[threadIdx.x ^ 33]);
  GET("mbarrier.arrive_drop.shared.b64 %0, [%1];", l, "r"(barrier))
  __syncthreads();
  if (threadIdx.x == 0) DO("mbarrier.inval.shared.b64 [%0];", "r"(barrier));
}
#endif

#if ARCH >= 900
#define EXPECT(bytes) DO("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;", "r"(barrier), "n"(bytes))
#define TO_SHARED ".shared::cluster.global.mbarrier::complete_tx::bytes"

// Each map describes boxes of 1024 bytes.
KERNEL bulk_copies(IO, const char *maps, int steps) {
  __shared__ alignas(128) r_t tile[1024];
  __shared__ l_t word;
  r_t barrier = barrier_for_one(&word), at = shared(tile);
  DO("fence.proxy.tensormap::generic.acquire.gpu [%0], 128; prefetch.tensormap [%0];", "l"(maps));
  for (int step = 0; step < steps; step++) {
#define OPERANDS "r"(at), "l"(maps), "r"(barrier), "r"(step), "l"(in + step * 128), "l"(out + step * 256), "h"((h_t)1), \
  "l"(maps + 128), "l"(maps + 256), "l"(maps + 384), "l"(maps + 512)
    if (threadIdx.x == 0) {
      EXPECT(4096);
      DO("cp.async.bulk" TO_SHARED " [%0], [%4], 1024, [%2];"
         "cp.async.bulk.tensor.2d" TO_SHARED " [%0+1024], [%1, {0, %3}], [%2];"
         "cp.async.bulk.tensor.5d" TO_SHARED " [%0+2048], [%7, {0, 0, 0, 0, %3}], [%2];"
         "cp.async.bulk.tensor.3d.im2col" TO_SHARED " [%0+3072], [%8, {0, 0, %3}], [%2], {%6};"
         "cp.async.bulk.prefetch.L2.global [%4+1024], 1024;"
         "cp.async.bulk.prefetch.tensor.2d.L2.global [%1, {64, %3}];", OPERANDS);
    }
    wait(barrier, step & 1);
    tile[threadIdx.x] += step;
    DO("fence.proxy.async.shared::cta;");
    __syncthreads();
    if (threadIdx.x == 0)
      DO("cp.async.bulk.global.shared::cta.bulk_group [%5], [%0], 1024;"
         "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%5+1024], [%0], 1024;"
         "cp.async.bulk.commit_group;"
         "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%9, {0, %3}], [%0+1024];"
         "cp.reduce.async.bulk.tensor.1d.global.shared::cta.max.bulk_group [%10, {%3}], [%0+2048];"
         "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;", OPERANDS);
  }
  DO("cp.async.bulk.wait_group 0;");
}

DEVICE r_t in_peer(r_t address) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(~blockIdx.x & 1));
  return address;
}

KERNEL __cluster_dims__(2) clusters(IO, const char *map) {
  BEGIN;
  __shared__ alignas(128) r_t tile[1024];
  __shared__ l_t word;
  tile[threadIdx.x] = io.get();
  r_t barrier = barrier_for_one(&word), peer = in_peer(shared(tile + threadIdx.x));
  DO("fence.mbarrier_init.release.cluster;");
  cluster_sync();
  GET("ld.shared::cluster.b32 %0, [%1];", r, "r"(peer))
  GET("atom.shared::cluster.add.u32 %0, [%1], %2;", r, "r"(peer), IN(r))
  DO("st.shared::cluster.b32 [%0], %1;", "r"(peer), IN(r));
  GET("mov.u32 %0, %%cluster_ctarank;", r, )
  cluster_sync();
  if (threadIdx.x == 0) {
    EXPECT(8);
    DO("st.async.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], %1, [%2];"
       "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u32 [%0+4], %1, [%2];",
       "r"(peer), IN(r), "r"(in_peer(barrier)));
  }
  wait(barrier, 0);
  io.put(tile[threadIdx.x & 1]);
  cluster_sync();
#if ARCH < 1200
  if (threadIdx.x == 0) {
    EXPECT(1024);
    if (blockIdx.x % 2 == 0)
      DO("cp.async.bulk.tensor.2d" TO_SHARED ".multicast::cluster [%0], [%1, {0, 0}], [%2], %3;",
         "r"(shared(tile)), "l"(map), "r"(barrier), "h"((h_t)3));
  }
  wait(barrier, 1);
  io.put(tile[threadIdx.x]);
  cluster_sync();
#endif
}
#endif

#if ARCH >= 1000
KERNEL steal_work(IO) {
  BEGIN;
  __shared__ uint4 answer, zeros[64];
  __shared__ l_t word;
  if (threadIdx.x == 0) DO("st.bulk.weak.shared::cta [%0], 1024, 0;", "r"(shared(zeros)));
  r_t barrier = barrier_for_one(&word);
  if (threadIdx.x == 0) {
    EXPECT(16);
    DO("clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.b128 [%0], [%1];",
       "r"(shared(&answer)), "r"(barrier));
  }
  wait(barrier, 0);
  io.put(answer.x + zeros[threadIdx.x & 63].x);
}
#endif
