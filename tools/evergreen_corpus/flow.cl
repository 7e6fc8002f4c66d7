// Branches and loops.
#include "corpus.h"

#define FLOW(T)                                                            \
    static T branch_##T(T a, T b, T c) {                                   \
        if (a > b) {                                                       \
            while (a > c) a = a * b - 3;                                   \
        } else {                                                           \
            do b = b * c + 5; while (b < a);                               \
        }                                                                  \
        return a - b;                                                      \
    }                                                                      \
    static T nest_##T(T a, T b, T c) {                                     \
        T sum = 0;                                                         \
        for (T i = 0; i < a; i++) {                                        \
            for (T j = i; j < b; j++) {                                    \
                if (sum > c) break;                                        \
                if (j == c) continue;                                      \
                for (T k = j; k < c; k++) sum = sum * k + i;               \
            }                                                              \
            if (sum == b) break;                                           \
        }                                                                  \
        return sum;                                                        \
    }                                                                      \
    KERNEL(branches, T, branch_##T(a, b, c))                               \
    KERNEL(loops, T, nest_##T(a, b, c))                                    \
    KERNEL(both, T, a < c ? nest_##T(a, c, b) : branch_##T(b, a, c))       \
    KERNEL(short_arm, T, a == 5 ? ((b * c + a) * b + 7) * c - b : a)

FLOW(int) FLOW(uint) FLOW(float)
KERNEL(skipped_loop, float, a != b ? nest_float(a * c, b + a, c * b + a) : c)
