// Calls, branches, and cooperation within a warp and a block.
#include "corpus.h"

__device__ __noinline__ r_t leaf(const l_t *in, r_t x) { return in[x & 255] * x; }
__device__ __noinline__ r_t other(const l_t *in, r_t x) { return __float_as_uint(__sinf(in[x >> 24])); }
__device__ __noinline__ r_t recursive(const l_t *in, r_t x) {
  return x < 2 ? in[x] : recursive(in, x - 1) * recursive(in, x / 2) + x;
}
__device__ r_t (*functions[])(const l_t *, r_t) = {leaf, other, recursive};

KERNEL direct_call(IO) { BEGIN; io.put(leaf(in, io.get()) + io.get()); }
KERNEL recursion(IO) { BEGIN; io.put(recursive(in, io.get() & 7)); }
KERNEL indirect_call(IO) { BEGIN; io.put(functions[io.get() % 3](in, io.get() & 7)); }

DEVICE r_t jump(r_t index, r_t x) {
  asm volatile("{table: .branchtargets A, B, C, D; brx.idx %1, table;\n"
               "A: popc.b32 %0, %0; bra END; B: brev.b32 %0, %0; bra END;\n"
               "C: mul.lo.u32 %0, %0, %0; bra END; D: clz.b32 %0, %0; END:}" : "+r"(x) : "r"(index & 3));
  return x;
}
KERNEL jump_tables(IO, r_t index) { BEGIN; io.put(jump(index, io.get())); io.put(jump(io.get(), io.get())); }

KERNEL divergence(IO) {
  BEGIN;
  r_t x = io.get();
  for (r_t i = 0; i < x; i++) {
    if (in[i] & 1) continue;
    while (x & 3) {
      x = in[x & 1023];
      if (x == 77) goto done;
      if (x == 78) return;
      if (x == 79) __trap();
      if (x == 80) __brkpt();
    }
    io.put(x);
  }
done:
  io.put(__shfl_xor_sync(~0u, x, 1));
}

KERNEL local_memory(IO, r_t n) {
  BEGIN;
  r_t table[32];
  for (r_t &word : table) word = io.get();
  table[io.get() & 31] = 0;
  io.put(table[io.get() & 31] + ((signed char *)table)[io.get() & 127]);
  r_t *dynamic = (r_t *)alloca(4 * n);
  for (r_t i = 0; i < n; i++) dynamic[i] = io.get();
  io.put(dynamic[io.get() % n]);
}

DEVICE void exchange(Io &io, r_t mask) {
  io.put(__ballot_sync(mask, io.get()) + __all_sync(mask, io.get()) + __any_sync(mask, io.get()));
  io.put(__uni_sync(mask, io.get()) + __activemask());
  io.put(__shfl_sync(mask, io.get(), io.get()) + __shfl_up_sync(mask, io.get(), 1));
  io.put(__shfl_down_sync(mask, io.get(), 2, 8));
  int same;
  io.put(__match_any_sync(mask, io.get<l_t>()) + __match_all_sync(mask, io.get(), &same));
  __syncwarp(mask);
#if ARCH >= 800
  io.put(__reduce_add_sync(mask, io.get()) + __reduce_min_sync(mask, io.get<int>()));
  io.put(__reduce_xor_sync(mask, io.get()));
#endif
#if ARCH == 1000 || ARCH == 1030
  GET("redux.sync.max.abs.NaN.f32 %0, %1, %2;", r, IN(r), "r"(mask))
#endif
}
KERNEL whole_warp(IO) { BEGIN; exchange(io, ~0u); }
KERNEL part_of_warp(IO) { BEGIN; exchange(io, __match_any_sync(~0u, io.get())); }

KERNEL barriers(IO, r_t name) {
  BEGIN;
  __shared__ r_t words[64];
  if (threadIdx.x < 32) {
    words[threadIdx.x] = io.get();
    DO("bar.arrive 1, 64;");
  } else if (threadIdx.x < 64) {
    DO("bar.sync 1, 64;");
    io.put(words[threadIdx.x - 32]);
  }
  io.put(__syncthreads_count(io.get()) + __syncthreads_and(io.get()) + __syncthreads_or(io.get()));
  DO("barrier.sync %0, %1;", "r"(name), "r"(blockDim.x));
}

KERNEL machine(IO) {
  BEGIN;
#define SPECIAL(name) GET("mov.u32 %0, %%" name ";", r, )
  SPECIAL("laneid") SPECIAL("warpid") SPECIAL("smid") SPECIAL("lanemask_lt") SPECIAL("clock") SPECIAL("ctaid.z")
  GET("mov.u64 %0, %%globaltimer;", l, )
  io.put(clock64());
  __nanosleep(io.get());
  DO("pmevent 1;");
#if ARCH >= 900
  DO("griddepcontrol.wait;");
  io.put(io.get());
  DO("griddepcontrol.launch_dependents;");
#endif
}
