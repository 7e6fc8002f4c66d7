// Operands come from memory and results go back to it, so the compiler can neither fold nor drop an instruction.
#pragma once

// Named after the constraint letters of inline PTX. Its untyped registers carry floats too.
using h_t = unsigned short;
using r_t = unsigned;
using l_t = unsigned long long;

#define ARCH __CUDA_ARCH__
#define HAS_WGMMA (ARCH == 900)
#define HAS_TCGEN05 (ARCH >= 1000 && ARCH < 1200)
#define DEVICE __device__ __forceinline__

struct Io {
  const l_t *__restrict__ in;
  l_t *__restrict__ out;
  template <class T = r_t> DEVICE T get() { return *(const T *)(in += 1024); }
  template <class T> DEVICE void put(T value) { *(T *)(out += 1024) = value; }
};

#define IO const l_t *__restrict__ in, l_t *__restrict__ out
#define KERNEL extern "C" __global__ void
#define BEGIN Io io{in + threadIdx.x, out + threadIdx.x + ((l_t)blockIdx.x << 20)}
#define IN(A) #A(io.get<A##_t>())
#define DO(text, ...) asm volatile(text ::__VA_ARGS__ : "memory")
#define GET(text, D, ...) { D##_t d_; asm volatile(text : "=" #D(d_) : __VA_ARGS__ : "memory"); io.put(d_); }
#define PURE(text, D, ...) { D##_t d_; asm(text : "=" #D(d_) : __VA_ARGS__); io.put(d_); }
#define OP1(op, D, A) PURE(op " %0, %1;", D, IN(A))
#define OP2(op, D, A) PURE(op " %0, %1, %2;", D, IN(A), IN(A))
#define OP3(op, D, A) PURE(op " %0, %1, %2, %3;", D, IN(A), IN(A), IN(D))

DEVICE r_t shared(const void *pointer) { return (r_t)__cvta_generic_to_shared(pointer); }

#if ARCH >= 900
DEVICE void wait(r_t barrier, r_t parity) {
  r_t done;
  do
    asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p;}"
                 : "=r"(done) : "r"(barrier), "r"(parity) : "memory");
  while (!done);
}

// Also makes earlier writes to shared memory visible to the asynchronous units.
DEVICE r_t barrier_for_one(l_t *word) {
  if (threadIdx.x == 0) DO("mbarrier.init.shared.b64 [%0], 1;", "r"(shared(word)));
  DO("fence.proxy.async;");
  __syncthreads();
  return shared(word);
}

DEVICE bool elect() {
  r_t chosen;
  asm volatile("{.reg .pred p; elect.sync _|p, -1; selp.b32 %0, 1, 0, p;}" : "=r"(chosen));
  return chosen;
}

DEVICE void cluster_sync() { DO("barrier.cluster.arrive; barrier.cluster.wait;"); }
#endif
