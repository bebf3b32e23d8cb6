/* A ticket lock in an allocation of its own, polled through a volatile pointer. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

struct Lock {
    unsigned next, serving;
};

__global__ void kernel(const double *v, const double *w, size_t n, double *result, Lock *lock) {
    extern __shared__ double scratch[];
    double mine = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += v[i] * w[i];
    double total = block_sum(mine, scratch);
    if (threadIdx.x == 0) {
        unsigned ticket = atomicAdd(&lock->next, 1);
        while (*(volatile unsigned *)&lock->serving != ticket) {
        }
        __threadfence();
        *(volatile double *)result += total;
        __threadfence();
        atomicInc(&lock->serving, ~0U);
    }
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    Lock *lock;
    CUDA_CHECK(cudaMalloc(&lock, sizeof *lock));
    CUDA_CHECK(cudaMemset(lock, 0, sizeof *lock));
    CUDA_CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result, lock);
    CUDA_CHECK(cudaFree(lock));
}
