// Straight-line kernels whose results depend on every load. Each thread reads eight floats and writes one.
#define KERNEL(name) extern "C" __global__ void name(const float *__restrict__ in, float *__restrict__ out)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(loads) {
    const float *mine = in + 8 * INDEX;
    out[INDEX] = (mine[0] * mine[1] + mine[2]) * (mine[3] - mine[4] * mine[5]) + mine[6] * mine[7];
}

KERNEL(special_functions) {
    const float *mine = in + 8 * INDEX;
    float x = __sinf(mine[0]) * __log2f(mine[1] + 2.0f);
    out[INDEX] = __cosf(x + mine[2]) + (float)__float2int_rn(100.0f * mine[3]) * x;
}

KERNEL(shuffles) {
    float sum = in[8 * INDEX];
#pragma unroll
    for (int step = 16; step; step /= 2) sum = 0.5f * sum + __shfl_xor_sync(~0u, sum, step);
    out[INDEX] = sum;
}

KERNEL(chain) {
    float x = in[8 * INDEX], y = in[8 * INDEX + 1];
#pragma unroll
    for (int step = 0; step < 24; step++) x = x * y + 0.25f;
    out[INDEX] = x;
}
