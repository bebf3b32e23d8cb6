/* Launches of one warp, whose counters profile_test.c works out by hand. */
#include "cuda_check.h"

__constant__ int table[32];
__device__ int out[32];

__global__ void constants(int mask) {
    out[threadIdx.x] = table[threadIdx.x & mask];
}

__global__ void own_array(int index) {
    int values[200];
#pragma unroll 1
    for (int i = 0; i < 200; i++)
        values[i] = table[i % 32];
    out[threadIdx.x] = values[index];
}

__global__ void two_stages(void) {
    __shared__ int total;
    total = 0;
    __syncthreads();
    atomicAdd(&total, out[threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(out, total);
}

__global__ void one_busy_lane(int rounds) {
    if (threadIdx.x > 0)
        return;
#pragma unroll 1
    for (int i = 0; i < rounds; i++)
        out[i % 32] += i;
}

int main(void) {
    constants<<<1, 32>>>(3);
    own_array<<<1, 32>>>(5);
    two_stages<<<1, 32>>>();
    one_busy_lane<<<1, 32>>>(1000);
    CUDA_CHECK(cudaDeviceSynchronize());
}
