// Integer arithmetic at every width.
#include "corpus.h"

#define ARITHMETIC(T)                                                      \
    KERNEL(ring, T, (a + b) * (a - c) + (T)77 * b)                         \
    KERNEL(logic, T, ((a & b) | (~a & c)) ^ (a << b) ^ (c >> a))           \
    KERNEL(order, T, a > b ? min(a, c) : b >= c ? max(b, c) : a == c ? b : c)
#define BUILT_IN(T)                                                        \
    KERNEL(divide, T, a / b + c % (T)7)                                    \
    KERNEL(high, T, mul_hi(a, b) + hadd(a, c) + rotate(a, c))              \
    KERNEL(saturate, T, add_sat(a, b) ^ sub_sat(b, c))                     \
    KERNEL(count, T, clz(a) + popcount(b))

ARITHMETIC(int) ARITHMETIC(uint) ARITHMETIC(int4) ARITHMETIC(uint4)
KERNEL(sign, int, (a > 0 ? b : c) + (b >= 0 ? a : 3) * (c == 0 ? a : b))
KERNEL(quotient, uint, a / b)
KERNEL(high_half, int, (long)a * b >> 32)
KERNEL(high_half, uint, (ulong)a * b >> 32)

#ifndef EXPORT_RESULTS
ARITHMETIC(char) ARITHMETIC(uchar4) ARITHMETIC(short2) ARITHMETIC(ushort)
ARITHMETIC(long) ARITHMETIC(ulong2)
BUILT_IN(int) BUILT_IN(uint) BUILT_IN(int4) BUILT_IN(uint4) BUILT_IN(short) BUILT_IN(uchar4)
BUILT_IN(long) BUILT_IN(ulong)
KERNEL(narrow, int, mad24(a, b, c) ^ mul24(a, c))
KERNEL(narrow, uint, mad24(a, b, c) ^ mul24(a, c))
KERNEL(narrow_high, int, (long)(a << 8 >> 8) * (b << 8 >> 8) >> 32)
KERNEL(narrow_high, uint, (ulong)(a & 0xffffff) * (b & 0xffffff) >> 32)
KERNEL(fields, uint, ((a >> 5) & 0x3ff) + ((b >> c) & 0xff) + (char)b)
KERNEL(trailing, uint, __builtin_ctz(a))
#endif
