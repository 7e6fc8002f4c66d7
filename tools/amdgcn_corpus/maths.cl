// libclc's functions on several types: long runs of arithmetic, with table lookups and branches.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ID (__builtin_amdgcn_workitem_id_x() + 256 * __builtin_amdgcn_workgroup_id_x())
#define ONE(f, T) kernel void f##_##T(global T *x) { x[ID] = f(x[ID]); }
#define TWO(f, T) kernel void f##_##T(global T *x, global const T *y) { x[ID] = f(x[ID], y[ID]); }
#define FLOATS(K, f) K(f, float) K(f, float3) K(f, float8) K(f, double) K(f, double2) K(f, double4)
#define INTEGERS(f) TWO(f, char4) TWO(f, uchar8) TWO(f, short2) TWO(f, ushort4) TWO(f, int3) TWO(f, uint) TWO(f, long2) TWO(f, ulong)
#define quotient(a, b) (a / b + a % b)

FLOATS(ONE, sin) FLOATS(ONE, cos) FLOATS(ONE, tan) FLOATS(ONE, asin) FLOATS(ONE, acos) FLOATS(ONE, atan)
FLOATS(ONE, sinh) FLOATS(ONE, cosh) FLOATS(ONE, tanh) FLOATS(ONE, asinh) FLOATS(ONE, acosh) FLOATS(ONE, atanh)
FLOATS(ONE, exp) FLOATS(ONE, exp10) FLOATS(ONE, expm1) FLOATS(ONE, log) FLOATS(ONE, log1p) FLOATS(ONE, cbrt)
FLOATS(ONE, erf) FLOATS(ONE, erfc) FLOATS(ONE, lgamma) FLOATS(ONE, tgamma) FLOATS(ONE, sinpi) FLOATS(ONE, tanpi)
FLOATS(ONE, sqrt) FLOATS(ONE, rsqrt) FLOATS(ONE, round) FLOATS(ONE, logb) FLOATS(ONE, cospi) FLOATS(ONE, asinpi)
FLOATS(TWO, pow) FLOATS(TWO, powr) FLOATS(TWO, atan2) FLOATS(TWO, atan2pi) FLOATS(TWO, hypot) FLOATS(TWO, fmod)
FLOATS(TWO, remainder) FLOATS(TWO, nextafter) FLOATS(TWO, fdim) FLOATS(TWO, maxmag)
INTEGERS(add_sat) INTEGERS(sub_sat) INTEGERS(mul_hi) INTEGERS(rotate) INTEGERS(rhadd) INTEGERS(max) INTEGERS(quotient)
