// Every kind of memory, with loops, prefetches, barriers and calls.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define LANE __builtin_amdgcn_workitem_id_x()
#define SYNC() (__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"), __builtin_amdgcn_s_barrier())
#define FLAT __attribute__((address_space(0)))

#define KERNELS(T)                                                                         \
    kernel void tiles_##T(global T *c, global const T *a, global const T *b, int n) {      \
        local T left[16][17], right[16][17];                                               \
        int x = LANE % 16, y = LANE / 16;                                                  \
        T sum = 0, next_a = a[y * n + x], next_b = b[y * n + x];                           \
        for (int k = 16; k < n; k += 16) {                                                 \
            left[y][x] = next_a, right[y][x] = next_b;                                     \
            SYNC();                                                                        \
            next_a = a[y * n + k + x], next_b = b[(y + k) * n + x];                        \
            for (int i = 0; i < 16; i++) sum += left[y][i] * right[i][x];                  \
            SYNC();                                                                        \
        }                                                                                  \
        c[LANE] = sum;                                                                     \
    }                                                                                      \
    kernel void gather_##T(global T *out, constant T *table, global const int *at, int n) { \
        T own[40];                                                                         \
        for (int i = 0; i < 40; i++) own[i] = table[at[LANE + i]] + table[i];              \
        for (int i = at[LANE]; i < n; i = at[i])                                           \
            if (i & 1) own[i % 40] -= out[i];                                              \
            else if (i & 2) out[i] = own[at[i + 1]];                                       \
            else break;                                                                    \
        out[LANE] = own[n];                                                                \
    }                                                                                      \
    __attribute__((noinline)) T chase_##T(FLAT T *p, FLAT int *at) { return p[at[0]] * p[at[LANE]] + p[3]; } \
    kernel void call_##T(global T *out, ulong p, ulong q) { out[LANE] += chase_##T((FLAT T *)p, (FLAT int *)q); }

KERNELS(char) KERNELS(uchar4) KERNELS(short) KERNELS(short2) KERNELS(half) KERNELS(half2) KERNELS(int) KERNELS(float)
KERNELS(float3) KERNELS(float4) KERNELS(long) KERNELS(double) KERNELS(double2) KERNELS(half8)

#define ATOMICS(T, space, name)                                                            \
    kernel void name(space T *p, global T *out, T v) {                                     \
        T sum = __sync_fetch_and_add(p + LANE, v) + __sync_fetch_and_xor(p, v) + __sync_fetch_and_max((space int *)p, v); \
        __sync_fetch_and_or(p + 1, sum);                                                   \
        out[LANE] = __sync_val_compare_and_swap(p + 2, sum, v) + __sync_swap(p + LANE + 3, v); \
    }

ATOMICS(int, global, global_int) ATOMICS(long, global, global_long) ATOMICS(int, local, local_int) ATOMICS(long, local, local_long)

kernel void halves(global short2 *out, global const short *a, local short *b) { out[LANE] = (short2)(a[LANE], a[LANE * 3]) + (short2)(b[LANE], b[7]); }
