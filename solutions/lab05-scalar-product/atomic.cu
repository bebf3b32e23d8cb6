/* The scalar product in three stages: within a thread, within a block, and across blocks by
 * atomicAdd. Only one thread of each block touches *result, so the atomics hardly queue.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

/* The first two stages. Thread 0 gets the block's share of v·w. */
static __device__ double block_dot(const double *v, const double *w, size_t n) {
    extern __shared__ double scratch[];
    size_t stride = (size_t)gridDim.x * blockDim.x;
    double mine = 0.0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        mine += v[i] * w[i];
    return block_sum(mine, scratch);
}

__global__ void atomic_kernel(const double *v, const double *w, size_t n, double *result) {
    double total = block_dot(v, w, n);
    if (threadIdx.x == 0)
        atomicAdd(result, total);
}

/* Every add rounds the running total to 24 bits, about 7 digits. */
__global__ void atomic_float_kernel(const double *v, const double *w, size_t n, float *result) {
    double total = block_dot(v, w, n);
    if (threadIdx.x == 0)
        atomicAdd(result, (float)total);
}

void dot_atomic(const double *v, const double *w, size_t n, double *result, int blocks,
                int threads) {
    /* Not in the kernel: there, one block could add before another has cleared. */
    CUDA_CHECK(cudaMemset(result, 0, sizeof *result));
    atomic_kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
}

void dot_atomic_float(const double *v, const double *w, size_t n, float *result, int blocks,
                      int threads) {
    CUDA_CHECK(cudaMemset(result, 0, sizeof *result));
    atomic_float_kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
}
