/* The softmax of 64 equal numbers, by two warps. */
#include "cuda_check.h"

__managed__ float row[64];

__global__ void soften_row(void) {
    __shared__ float of_warp[2];
    float peak = row[threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2)
        peak = fmaxf(peak, __shfl_xor_sync(0xFFFFFFFF, peak, distance));
    if (threadIdx.x % 32 == 0)
        of_warp[threadIdx.x / 32] = peak;
    __syncthreads();
    float weight = expf(row[threadIdx.x] - fmaxf(of_warp[0], of_warp[1])), sum = weight;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(0xFFFFFFFF, sum, distance);
    if (threadIdx.x % 32 == 0)
        of_warp[threadIdx.x / 32] = sum;
    __syncthreads();
    row[threadIdx.x] = weight / (of_warp[0] + of_warp[1]);
}

int main(void) {
    soften_row<<<1, 64>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The first weight is %g, and the last %g\n", row[0], row[63]);
}
