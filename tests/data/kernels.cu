// Small kernels that between them use loops, calls, jump tables and most kinds of variable-latency instruction.
// README.md beside this file says how the listings are made from it.
#include <cstdio>
#include <cuda_fp16.h>
#include <mma.h>

extern "C" __global__ void reduce(const float4 *in, float *out, int n) {
    __shared__ float partial[32];
    float sum = 0;
#pragma unroll 2
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        float4 v = in[i];
        sum += v.x * v.y + __expf(v.z) - fabsf(v.w);
    }
    for (int step = 16; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(out, partial[0] + partial[1]);
}

extern "C" __global__ void divide(double *x, const long long *k) {
    x[threadIdx.x] = x[threadIdx.x] / (double)k[threadIdx.x] + 0.25;
}

extern "C" __global__ void dispatch(int *data, const unsigned char *ops, int n) {
    int v = data[threadIdx.x];
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        asm volatile("{\n"
                     "targets: .branchtargets count, flip, load, done;\n"
                     "brx.idx %1, targets;\n"
                     "count: popc.b32 %0, %0; bra done;\n"
                     "flip: brev.b32 %0, %0; bra done;\n"
                     "load: ld.global.s32 %0, [%2];\n"
                     "done: }"
                     : "+r"(v) : "r"(ops[i] & 3), "l"(data + i));
    }
    data[threadIdx.x] = v;
}

extern "C" __global__ void tiles(const half *a, const half *b, float *c) {
    using namespace nvcuda::wmma;
    __shared__ __align__(32) half staged[256];
    unsigned to = __cvta_generic_to_shared(staged + 8 * threadIdx.x);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;" ::"r"(to), "l"(a + 8 * threadIdx.x));
    __syncwarp();
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(left, staged, 16);
    load_matrix_sync(right, b, 16);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(c, sum, 16, mem_row_major);
}

extern "C" __global__ void sample(cudaTextureObject_t image, half2 *out, unsigned long long *lock) {
    float4 texel = tex2D<float4>(image, threadIdx.x + 0.5f, blockIdx.x);
    half2 packed = __floats2half2_rn(texel.x + texel.y, texel.w);
    out[threadIdx.x] = __hfma2(packed, __float2half2_rn(1.5f), out[0]);
    if (__any_sync(~0u, texel.x > 1) && atomicCAS(lock, 0, clock64())) printf("busy\n");
}
