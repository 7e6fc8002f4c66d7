// libclc's full-precision functions: a few lines here make most of the corpus.
#include "corpus.h"

#define UNARY(f) KERNEL(f, float, f(a)) KERNEL(f, float2, f(a)) KERNEL(f, float4, f(a))
#define BINARY(f) KERNEL(f, float, f(a, b)) KERNEL(f, float4, f(a, b))

UNARY(sin) UNARY(cos) UNARY(tan) UNARY(sinpi) UNARY(cospi) UNARY(tanpi)
UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh)
UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(exp) UNARY(exp10) UNARY(expm1)
UNARY(log) UNARY(log2) UNARY(log1p) UNARY(cbrt) UNARY(erf) UNARY(erfc)
UNARY(lgamma) UNARY(round)
BINARY(pow) BINARY(powr) BINARY(atan2) BINARY(hypot) BINARY(fmod) BINARY(remainder) BINARY(nextafter)

#ifdef HAS_FMA
KERNEL(fma, float, fma(a, b, c))
#endif
