// Loads, stores, atomics, textures and surfaces.
#include "corpus.h"

__constant__ r_t constants[256];

KERNEL loads_and_stores(IO, l_t *global, uint4 *wide) {
  BEGIN;
  l_t *own = global + threadIdx.x * 64;
#define LOAD(how, D) GET("ld." how " %0, [%1];", D, "l"(own++))
#define STORE(how, A) DO("st." how " [%0], %1;", "l"(own++), IN(A));
  LOAD("global.s8", r) LOAD("global.cg.u16", h) LOAD("global.cs.b32", r) LOAD("global.lu.b64", l) LOAD("b32", r)
  LOAD("global.nc.L1::no_allocate.b32", r) LOAD("volatile.b64", l) LOAD("acquire.gpu.b32", r) LOAD("relaxed.sys.b32", r)
  STORE("global.u8", r) STORE("global.wt.b32", r) STORE("b64", l) STORE("release.sys.b32", r) STORE("global.cs.u16", h)
  wide[threadIdx.x] = wide[threadIdx.x + 1024];
  io.put(constants[io.get() & 255] + constants[blockIdx.x & 255]);
  DO("prefetch.global.L2 [%0]; prefetch.L1 [%0];", "l"(own));
  GET("{.reg .pred p; isspacep.shared p, %1; selp.b32 %0, 3, 5, p;}", r, IN(l))
  __threadfence_block();
  io.put(1);
  __threadfence();
  io.put(2);
  __threadfence_system();
#if ARCH >= 800
  GET("{.reg .b64 p; createpolicy.fractional.L2::evict_last.b64 p, 0.5;"
      "ld.global.L2::cache_hint.L2::128B.b32 %0, [%1], p;}",
      r, "l"(own))
  DO("discard.global.L2 [%0], 128; applypriority.global.L2::evict_normal [%0+128], 128;",
     "l"(global + threadIdx.x * 64 + 32));
#endif
#if ARCH >= 1000
  DO("{.reg .b64 a, b, c, d; ld.global.v4.b64 {a, b, c, d}, [%0]; st.global.v4.b64 [%0+32], {d, c, b, a};}",
     "l"(wide + 4096 + threadIdx.x * 4));
#endif
}

#define ATOMIC(space, op, R) \
  GET("atom" space op " %0, [%1], %2;", R, IN(l), IN(R)) DO("red" space op " [%0], %1;", IN(l), IN(R));
#define ATOMICS(name, space) KERNEL name(IO) { BEGIN; \
  ATOMIC(space, ".add.u32", r) ATOMIC(space, ".min.s32", r) ATOMIC(space, ".max.u64", l) ATOMIC(space, ".inc.u32", r) \
  ATOMIC(space, ".dec.u32", r) ATOMIC(space, ".and.b32", r) ATOMIC(space, ".or.b64", l) \
  ATOMIC(space, ".sys.xor.b32", r) \
  ATOMIC(space, ".add.f32", r) ATOMIC(space, ".add.f64", l) ATOMIC(space, ".add.noftz.f16x2", r) \
  GET("atom" space ".exch.b64 %0, [%1], %2;", l, IN(l), IN(l)) DO("red" space ".add.u32 [%0], 1;", IN(l)); \
  GET("atom.acq_rel" space ".cas.b32 %0, [%1], %2, %3;", r, IN(l), IN(r), IN(r)) \
  GET("atom" space ".cas.b64 %0, [%1], %2, %3;", l, IN(l), IN(l), IN(l)) }
ATOMICS(generic_atomics, "")
ATOMICS(global_atomics, ".global")
ATOMICS(shared_atomics, ".shared")

#if ARCH >= 900
KERNEL wide_atomics(IO) {
  BEGIN;
  ATOMIC(".global", ".add.noftz.bf16x2", r)
  DO("red.global.add.v4.f32 [%0], {%1, %2, %1, %2};", IN(l), "f"(io.get<float>()), "f"(io.get<float>()));
  GET("{.reg .b128 v; .reg .b64 t; mov.b128 v, {%2, %3}; atom.global.exch.b128 v, [%1], v; mov.b128 {%0, t}, v;}",
      l, IN(l), IN(l), IN(l))
  GET("multimem.ld_reduce.add.u32 %0, [%1];", r, IN(l))
  GET("multimem.ld_reduce.add.f16x2 %0, [%1];", r, IN(l))
  DO("multimem.red.add.u32 [%0], %1;", IN(l), IN(r));
}
#endif

DEVICE void sample(Io &io, cudaTextureObject_t t) {
  auto put = [&](float4 v) { io.put(v.x * v.y + v.z * v.w); };
  float x = io.get<float>(), y = io.get<float>(), z = io.get<float>();
  put(tex1Dfetch<float4>(t, io.get()));
  io.put(tex1D<float>(t, x));
  put(tex2D<float4>(t, x, y));
  put(tex3D<float4>(t, x, y, z));
  put(texCubemap<float4>(t, x, y, z));
  put(tex2DLayered<float4>(t, x, y, io.get()));
  put(tex2DLod<float4>(t, x, y, z));
  put(texCubemapLayeredLod<float4>(t, x, y, z, io.get(), y));
  put(tex2Dgather<float4>(t, x, y, 1));
  put(tex2DGrad<float4>(t, x, y, {x, z}, {z, y}));
  GET("txq.width.b32 %0, [%1];", r, "l"(t))
  GET("{.reg .b32 t; tex.2d.v2.f16x2.f32 {%0, t}, [%1, {%2, %3}], {1, 2};}", r, "l"(t), "f"(x), "f"(y))
}
KERNEL textures(IO, cudaTextureObject_t t) { BEGIN; sample(io, t); }
KERNEL texture_per_thread(IO) { BEGIN; sample(io, io.get<l_t>()); }

KERNEL surfaces(IO, cudaSurfaceObject_t from, cudaSurfaceObject_t to) {
  BEGIN;
  int x = threadIdx.x * 16, y = io.get(), z = io.get();
  surf1Dwrite(surf1Dread<unsigned char>(from, x), to, x);
  surf2Dwrite(surf2Dread<uint4>(from, x, y, cudaBoundaryModeClamp), to, x, y, cudaBoundaryModeZero);
  surf3Dwrite(surf3Dread<uint2>(from, x, y, z), to, x, y, z);
  surf2DLayeredwrite(surf2DLayeredread<r_t>(from, x, y, z), to, x, y, z);
  DO("sured.b.add.2d.u32.trap [%0, {%1, %2}], %3;", "l"(to), "r"(x), "r"(y), "r"(z));
  DO("sust.p.1d.b32.trap [%0, {%1}], {%2};", "l"(to), "r"(x), "r"(z));
  GET("suq.width.b32 %0, [%1];", r, "l"(from))
}
