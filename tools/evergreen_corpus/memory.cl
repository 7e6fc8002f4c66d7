// Every address space, at every width, and atomics.
#include "corpus.h"

#define SPACES(T)                                                          \
    kernel void copy_##T(global T *out, global const T *in, constant T *table) { \
        out[ID] = in[ID + 3] + table[ID];                                  \
    }                                                                      \
    kernel void reverse_##T(global T *data, local T *tile) {               \
        size_t i = get_local_id(0);                                        \
        tile[i] = data[ID];                                                \
        barrier(CLK_LOCAL_MEM_FENCE);                                      \
        data[ID] = tile[63 - i] / (T)4;                                    \
    }
#define PRIVATE(T)                                                         \
    kernel void array_##T(global T *data, int i, int j) {                  \
        T array[5] = {data[0], data[1], data[2], data[3], data[4]};        \
        array[i] = data[ID];                                               \
        data[ID] = array[j];                                               \
    }
#define EACH_ATOMIC(use, p, x)                                             \
    use atomic_add(p, x); use atomic_sub(p + 1, x); use atomic_xchg(p + 2, x); \
    use atomic_min(p + 3, x); use atomic_max(p + 4, x); use atomic_cmpxchg(p + 5, x, 9); \
    use atomic_and(p + 6, x); use atomic_or(p + 7, x); use atomic_xor(p + 8, x);
#define ATOMICS(T)                                                         \
    kernel void global_atomics_##T(global T *p, T x) { EACH_ATOMIC((void), p, x) } \
    kernel void local_atomics_##T(local T *p, T x) { EACH_ATOMIC((void), p, x) } \
    kernel void local_results_##T(global T *out, local T *p, T x) {        \
        EACH_ATOMIC(x +=, p, x)                                            \
        *out = x;                                                          \
    }

SPACES(char) SPACES(uchar) SPACES(short) SPACES(ushort) SPACES(int) SPACES(long)
SPACES(uchar4) SPACES(float2) SPACES(float4) SPACES(int8)
PRIVATE(int) PRIVATE(float2) PRIVATE(float4)
ATOMICS(int) ATOMICS(uint)

constant int primes[16] = {2, 3, 5, 7};
kernel void look_up(global int *out) { out[ID] = primes[ID & 15]; }

kernel void element(global int *out, int4 vector, int i) { *out = vector[i]; }

kernel void chase(global int *out, global const int *next) { *out = next[next[next[ID]]]; }

kernel void nothing(void) {}

// A function that ends in a clause is printed in another shape.
kernel void alu_last(local int *tile, int x) { *tile = x; }
kernel void fetch_last(global volatile int *in) { (void)*in; }

kernel void guarded(global int *out, local int *tile, int n) {
    if (get_local_id(0) < n) tile[n] = tile[1] + 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ID < n) out[ID] = tile[0]; else out[n] = 1;
}

kernel void reduce(global float *out, global const float *in) {
    local float tile[64];
    size_t i = get_local_id(0);
    tile[i] = in[ID];
    for (size_t step = get_local_size(0) / 2; step; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i < step) tile[i] += tile[i + step];
    }
    if (i == 0) out[get_group_id(0)] = tile[0];
}
