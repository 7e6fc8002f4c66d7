#include <cstdio>
__device__ __noinline__ float far(float x) { return 1 / x; }
__device__ __forceinline__ float twice(const float *p, int i) { return 2 * p[i]; }
__global__ void __launch_bounds__(128) scale(float *out, const float *in, int n, float by) {
  __shared__ float tile[128];
  tile[threadIdx.x] = twice(in, threadIdx.x);
  __syncthreads();
  float v = tile[127 - threadIdx.x];
  switch (n) {
    case 0: v += 1; break;
    case 1: v = far(v); break;
    case 2: v *= in[3]; break;
    case 3: v -= in[7]; break;
    case 4: v = in[9] * v + 2; break;
    case 5: printf("x"); break;
    case 6: v = in[17]; break;
    case 7: v = in[19] - 3; break;
  }
  out[threadIdx.x] = v * by;
}
extern "C" __global__ void plain(int *p) { *p = 1; }
