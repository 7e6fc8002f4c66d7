// Arithmetic and conversions.
#include "corpus.h"

#define TEST(test, A) PURE("{.reg .pred p; " test " p, %1, %2; selp.b32 %0, %3, 7, p;}", r, IN(A), IN(A), IN(r))

KERNEL integers(IO) {
  BEGIN;
#define INTEGER(t, R) OP2("add." t, R, R) OP2("sub." t, R, R) OP2("mul.lo." t, R, R) OP2("mul.hi." t, R, R) \
  OP3("mad.lo." t, R, R) OP2("min." t, R, R) OP2("max." t, R, R) OP2("div." t, R, R) OP3("sad." t, R, R) \
  TEST("setp.lt." t, R)
  INTEGER("s16", h) INTEGER("s32", r) INTEGER("u32", r) INTEGER("s64", l) INTEGER("u64", l)
  OP1("abs.s32", r, r) OP2("add.sat.s32", r, r) OP3("mad.wide.s32", l, r) OP3("mad24.hi.s32", r, r) OP2("rem.u32", r, r)
  OP1("popc.b32", r, r) OP1("clz.b64", r, l) OP1("brev.b32", r, r)
  OP1("bfind.s32", r, r) OP1("bfind.shiftamt.u32", r, r)
  OP3("bfe.s32", r, r) OP3("prmt.b32", r, r) OP3("prmt.b32.f4e", r, r) OP3("prmt.b32.rc8", r, r) OP3("fns.b32", r, r)
  OP3("shf.l.wrap.b32", r, r) OP3("shf.r.clamp.b32", r, r) OP2("shr.s32", r, r) OP2("xor.b64", l, l)
  OP2("bmsk.clamp.b32", r, r) OP2("szext.wrap.s32", r, r)
  PURE("lop3.b32 %0, %1, %2, %3, 0xe8;", r, IN(r), IN(r), IN(r))
  PURE("bfi.b32 %0, %1, %2, %3, 5;", r, IN(r), IN(r), IN(r))
  io.put(io.get() * 16 + io.get());
  OP3("dp4a.s32.u32", r, r) OP3("dp2a.lo.s32.s32", r, r) OP3("dp2a.hi.u32.u32", r, r)
  OP3("vabsdiff4.u32.u32.u32", r, r) OP3("vabsdiff4.u32.u32.u32.add", r, r) OP3("vadd2.s32.s32.s32.sat", r, r)
  OP2("vabsdiff.s32.s32.s32", r, r) OP3("vmad.s32.s32.s32.sat", r, r) OP3("vmax.s32.s32.s32.min", r, r)
  io.put(__vimax3_s32(io.get(), io.get(), io.get()));
  io.put(__vimin3_s16x2_relu(io.get(), io.get(), io.get()));
  io.put(__viaddmax_s32_relu(io.get(), io.get(), io.get()));
  io.put(__viaddmin_u16x2(io.get(), io.get(), io.get()));
  io.put(__vadd2(io.get(), io.get()));
  io.put(__vadd4(io.get(), io.get()));
}

KERNEL floats(IO) {
  BEGIN;
#define ROUNDED(t, R) OP2("add" t, R, R) OP2("mul" t, R, R) OP3("fma" t, R, R)
#define EXACT(t, R) OP2("div.rn" t, R, R) OP1("sqrt.rn" t, R, R) OP1("rcp.rn" t, R, R) OP2("min" t, R, R) \
  OP2("copysign" t, R, R) TEST("setp.ltu" t, R) OP1("rsqrt.approx" t, R, R)
  ROUNDED(".rn.f32", r) ROUNDED(".rz.ftz.f32", r) ROUNDED(".rm.sat.f32", r) ROUNDED(".rn.f64", l) ROUNDED(".rp.f64", l)
  EXACT(".f32", r) EXACT(".f64", l) OP2("set.ge.f32.f32", r, r) OP3("slct.b32.f32", r, r)
  OP1("sin.approx.f32", r, r) OP1("cos.approx.f32", r, r) OP1("ex2.approx.f32", r, r) OP1("lg2.approx.f32", r, r)
  ROUNDED(".rn.f16", h) ROUNDED(".rn.f16x2", r) ROUNDED(".rn.ftz.sat.f16x2", r)
  OP2("set.lt.f16x2.f16x2", r, r) OP2("set.neu.u32.f16x2", r, r) TEST("setp.gt.f16", h)
#if ARCH >= 750
  OP1("tanh.approx.f32", r, r) OP1("tanh.approx.f16x2", r, r) OP1("ex2.approx.f16", h, h)
#endif
#if ARCH >= 800
  OP2("max.NaN.f32", r, r) OP2("min.f16x2", r, r) OP2("max.NaN.bf16x2", r, r)
  OP3("fma.rn.relu.f16x2", r, r) OP3("fma.rn.bf16x2", r, r) OP3("fma.rn.relu.bf16", h, h)
#endif
#if ARCH >= 860
  OP2("min.xorsign.abs.f32", r, r) OP2("max.xorsign.abs.f16x2", r, r)
#endif
#if ARCH >= 900
  ROUNDED(".rn.bf16x2", r) TEST("setp.le.bf16", h) OP1("tanh.approx.bf16", h, h) OP1("ex2.approx.ftz.bf16x2", r, r)
#endif
#if ARCH >= 1000
  ROUNDED(".rn.f32x2", l) OP3("max.f32", r, r) OP3("fma.rn.f32.f16", r, h) OP3("fma.rn.f32.bf16", r, h)
  PURE("add.f32.f16 %0, %1, %2;", r, IN(h), IN(r))
#endif
}

KERNEL conversions(IO) {
  BEGIN;
#define BOTH_WAYS(f, F, i, I) OP1("cvt.rn." f "." i, F, I) OP1("cvt.rzi." i "." f, I, F)
#define WITH_INTEGERS(f, F) BOTH_WAYS(f, F, "s8", h) BOTH_WAYS(f, F, "u16", h) BOTH_WAYS(f, F, "s32", r) \
  BOTH_WAYS(f, F, "u32", r) BOTH_WAYS(f, F, "s64", l) OP1("cvt.rmi." f "." f, F, F)
  WITH_INTEGERS("f16", h) WITH_INTEGERS("f32", r) WITH_INTEGERS("f64", l)
  OP1("cvt.f32.f16", r, h) OP1("cvt.f64.f32", l, r) OP1("cvt.rz.f32.f64", r, l) OP1("cvt.rm.f16.f32", h, r)
  OP1("cvt.rn.f16.f64", h, l) OP1("cvt.sat.s8.s32", r, r) OP1("cvt.sat.u16.s32", h, r)
#if ARCH >= 750
  OP2("cvt.pack.sat.s16.s32", r, r) OP3("cvt.pack.sat.u8.s32.b32", r, r) OP3("cvt.pack.sat.s4.s32.b32", r, r)
#endif
#if ARCH >= 800
  OP2("cvt.rn.f16x2.f32", r, r) OP2("cvt.rz.relu.bf16x2.f32", r, r) OP1("cvt.rna.tf32.f32", r, r)
#endif
#if ARCH >= 890
  OP2("cvt.rn.satfinite.e4m3x2.f32", h, r) OP1("cvt.rn.satfinite.relu.e5m2x2.f16x2", h, r)
  OP1("cvt.rn.f16x2.e4m3x2", r, h)
#endif
#if ARCH >= 900
  BOTH_WAYS("bf16", h, "s32", r) OP1("cvt.rn.bf16.f64", h, l) OP1("cvt.rn.tf32.f32", r, r)
#endif
#if ARCH >= 1000
  OP2("cvt.rn.satfinite.e2m3x2.f32", h, r) OP1("cvt.rn.f16x2.e3m2x2", r, h)
  OP2("cvt.rz.satfinite.ue8m0x2.f32", h, r) OP1("cvt.rn.bf16x2.ue8m0x2", r, h)
  PURE("{.reg .b8 t; cvt.rn.satfinite.e2m1x2.f32 t, %1, %2; cvt.u32.u8 %0, t;}", r, IN(r), IN(r))
  PURE("{.reg .b8 t; cvt.u8.u32 t, %1; cvt.rn.f16x2.e2m1x2 %0, t;}", r, IN(r))
#endif
#if ARCH == 1000 || ARCH == 1030
  OP3("cvt.rs.f16x2.f32", r, r)
#endif
}

// Parameters are the same in every thread. Each result is an offset, which can stay in a uniform register.
KERNEL uniform(IO, r_t a, int b, l_t c, float x, float y) {
  BEGIN;
  __shared__ r_t table[1024];
  table[threadIdx.x] = io.get();
  __syncthreads();
  auto use = [&](r_t offset) { io.put(table[threadIdx.x + offset]); };
#pragma unroll 1
  for (r_t i = 0; i < a; i++) {
    use(__popc(i)), use(__clz(i ^ b)), use(__brev(i)), use(__byte_perm(i, a, 0x3715)), use(min((int)i, b));
    use(abs(b - (int)i)), use(__funnelshift_l(i, a, b)), use((int)(i << 20) >> 20), use(i & ((1u << b) - 1));
    use(i > 5 && b < 3 ? a : b), use(c * i >> 40);
    use(fmaf(x, y, (float)i)), use(x > i ? x * y : fminf(x + i, y));
  }
}
