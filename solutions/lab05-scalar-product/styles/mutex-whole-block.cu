/* The block holds the lock: its last thread takes it, and its first one adds. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

__device__ int lock;

__global__ void kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[];
    double mine = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += v[i] * w[i];
    double total = block_sum(mine, scratch);
    bool keeps_lock = threadIdx.x == blockDim.x - 1;
    if (keeps_lock) {
        while (atomicExch(&lock, 1)) {
        }
        __threadfence();
    }
    __syncthreads();
    if (threadIdx.x == 0)
        *result += total;
    __syncthreads();
    if (keeps_lock) {
        __threadfence();
        atomicCAS(&lock, 1, 0);
    }
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    CUDA_CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
}
