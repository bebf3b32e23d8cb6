/* The add is inside the loop that tries the lock, and a volatile store releases it. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

__device__ volatile int lock;

__global__ void kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[];
    double mine = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += v[i] * w[i];
    double total = block_sum(mine, scratch);
    for (bool done = threadIdx.x != 0; !done;) {
        if (atomicCAS((int *)&lock, 0, 1) == 0) {
            __threadfence_system();
            *result = *result + total;
            __threadfence_system();
            lock = 0;
            done = true;
        }
    }
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    const double zero = 0;
    CUDA_CHECK(cudaMemcpy(result, &zero, sizeof zero, cudaMemcpyHostToDevice));
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
}
