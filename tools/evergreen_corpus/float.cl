// Float arithmetic, conversions, geometry, and the functions that the hardware approximates.
#include "corpus.h"

#define ARITHMETIC(T)                                                      \
    KERNEL(field, T, (a + b) * -fabs(c) - a * 0.5f + 3.0f / b)             \
    KERNEL(order, T, a > b ? c : b >= c ? a : a == c ? 1.0f : b != 2.0f ? -c : 0.0f) \
    KERNEL(sign, T, (a > 0 ? b : c) + (b >= 0 ? a : c) * (c == 0 ? a : b)) \
    KERNEL(flags, T, step(a, b) + (a < c ? a : c) * (b > c ? b : c))       \
    KERNEL(whole, T, floor(a) + ceil(b) * trunc(c) - rint(a * b))          \
    KERNEL(native, T, native_sin(a) * native_cos(b) + native_exp2(c) * native_log2(a)) \
    KERNEL(roots, T, native_rsqrt(a) + native_sqrt(b) * native_recip(c))
#define GEOMETRY(T)                                                        \
    KERNEL(dot, T, dot(a, b) * c + mix(a, b, c))                           \
    KERNEL(limit, T, clamp(a, b, c) + mad(a, b, c))

ARITHMETIC(float) ARITHMETIC(float4)
GEOMETRY(float) GEOMETRY(float4)
KERNEL(cross, float4, cross(a, b).wzyx + c.xxyy)
KERNEL(extremes, float, __builtin_powf(fmin(a, b), fmax(a, c)))
KERNEL(magnitude, float, fabs(native_sin(a)) + b)
KERNEL(compare, float, (float)(a > b) * (float)(b >= c) + (float)(a == c) * (float)(a != b))
KERNEL(special, float, a > b ? INFINITY : a > c ? -INFINITY : NAN)
KERNEL(via_int, float, (float)((int)a + 3) * (float)((uint)b >> 1))
KERNEL(via_int, float4, convert_float4(convert_int4(a) ^ as_int4(convert_uint4(b))))

#ifndef EXPORT_RESULTS
ARITHMETIC(float2) GEOMETRY(float2)
KERNEL(unit, float4, fast_normalize(a) * distance(b, c))
KERNEL(wide, float, (float)((long)a + (long)b) + (float)((ulong)c >> 3))
KERNEL(rounded, float4, convert_float4(convert_uchar4_sat_rte(a)) + convert_float4_rtz(convert_int4_sat(b)))

kernel void halves(global half *out, global const half *in) {
    vstore_half(vload_half(ID, in) * 3.0f, ID, out);
}
#endif
