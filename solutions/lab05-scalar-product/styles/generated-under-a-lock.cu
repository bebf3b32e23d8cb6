/* Finished under a lock, with a run of consecutive terms for each thread and a tree of its own. */
#include "cuda_check.h"
#include "scalar_product.h"

__device__ unsigned lock;

__global__ void kernel(size_t n, double *result) {
    extern __shared__ double sums[];
    size_t threads = (size_t)gridDim.x * blockDim.x, me = blockIdx.x * blockDim.x + threadIdx.x;
    sums[threadIdx.x] = 0;
    for (size_t i = n * me / threads; i < n * (me + 1) / threads; i++)
        sums[threadIdx.x] += series_w(i) * series_v(i);
    for (unsigned half = 512; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half && threadIdx.x + half < blockDim.x)
            sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x)
        return;
    while (atomicOr(&lock, 1)) {
    }
    __threadfence();
    *result += sums[0];
    __threadfence();
    atomicAnd(&lock, 0);
}

void dot_generated(size_t n, double *result, int blocks, int threads) {
    CUDA_CHECK(cudaMemset(result, 0, sizeof *result));
    if (n > 0)
        kernel<<<blocks, threads, threads * sizeof(double)>>>(n, result);
}
