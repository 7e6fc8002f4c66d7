// What needs wait states: values that cross lanes, and matrix instructions.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define LANE __builtin_amdgcn_workitem_id_x()

kernel void scan(global int *x, int n) {
    int v = x[LANE] * n;
    v += __builtin_amdgcn_update_dpp(0, v, 0x111, 15, 15, true);
    v += __builtin_amdgcn_update_dpp(0, v, 0x112, 15, 14, false);
    v = max(v, __builtin_amdgcn_update_dpp(v, v, 0xb1, 15, 15, false));
    int first = __builtin_amdgcn_readfirstlane(v * v);
    v += x[__builtin_amdgcn_readlane(v + 1, first) + LANE] + __builtin_amdgcn_ds_bpermute(v, first);
    x[first] = __builtin_amdgcn_ds_swizzle(v, 0x41f) + __builtin_amdgcn_ds_swizzle(v, 0x80b1) + __builtin_amdgcn_ds_swizzle(v, 0x907);
    __builtin_amdgcn_s_setreg(0x801, __builtin_amdgcn_readfirstlane(v & 3));
    x[1] = __builtin_amdgcn_s_getreg(0x801);
    __builtin_amdgcn_s_sendmsg(1, first);
}

kernel void divide(global float4 *x, global uchar4 *bytes) {
    float4 v = x[LANE];
    x[LANE + 64] = v;
    x[LANE] = v / v.yzwx + __builtin_amdgcn_rsqf(v.x) * __builtin_amdgcn_exp2f(v.y);
    bytes[LANE] = bytes[LANE + 1] * bytes[LANE + 2] + bytes[LANE + 3].wzyx;
}

#define PRODUCT(name, A, C)                                                                \
    kernel void name(global A *a, global C *c, int n) {                                    \
        C sum = c[LANE];                                                                   \
        for (int i = 0; i < n; i++) {                                                      \
            sum = __builtin_amdgcn_##name(a[LANE + i], a[i] + a[LANE], sum, 0, 0, 0);      \
            sum = __builtin_amdgcn_##name(a[LANE], a[i + 1], sum, 0, 0, 0);                \
            if (i & 4) sum += sum;                                                         \
        }                                                                                  \
        c[LANE] = __builtin_amdgcn_##name(a[1], a[2], sum, 0, 0, 0);                       \
        c[LANE + 64] = __builtin_amdgcn_##name(a[3], a[2], sum, 0, 0, 0) * sum;            \
    }

#if __has_builtin(__builtin_amdgcn_mfma_f32_4x4x1f32)
PRODUCT(mfma_f32_4x4x1f32, float, float4) PRODUCT(mfma_f32_16x16x4f32, float, float4) PRODUCT(mfma_f32_32x32x2f32, float, float16)
PRODUCT(mfma_f32_4x4x4f16, half4, float4) PRODUCT(mfma_f32_16x16x16f16, half4, float4) PRODUCT(mfma_f32_32x32x8f16, half4, float16)
PRODUCT(mfma_f32_16x16x4f16, half4, float16) PRODUCT(mfma_i32_4x4x4i8, int, int4)
#endif
#if __has_builtin(__builtin_amdgcn_mfma_f64_16x16x4f64) && !defined(__gfx908__)
PRODUCT(mfma_f64_16x16x4f64, double, double4) PRODUCT(mfma_f64_4x4x4f64, double, double)
#endif
#if __has_builtin(__builtin_amdgcn_mfma_f32_16x16x32_f16)
PRODUCT(mfma_f32_16x16x32_f16, half8, float4) PRODUCT(mfma_f32_32x32x16_f16, half8, float16)
#endif

#if __has_builtin(__builtin_amdgcn_udot4)
kernel void dots(global uint *x) {
    uint sum = __builtin_amdgcn_udot4(x[LANE], x[1], __builtin_amdgcn_udot4(x[LANE + 1], x[2], 0, false), false);
    x[LANE] = __builtin_amdgcn_udot4(sum, sum, 1, false) * sum;
}
#endif
