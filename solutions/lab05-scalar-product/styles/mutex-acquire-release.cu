/* libcu++'s acquire and release in place of fences, waiting on loads. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

#include <cuda/atomic>

__device__ int lock_word;

__global__ void kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[];
    double mine = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += v[i] * w[i];
    double total = block_sum(mine, scratch);
    if (threadIdx.x == 0) {
        cuda::atomic_ref<int, cuda::thread_scope_device> lock(lock_word);
        while (lock.exchange(1, cuda::memory_order_acquire) != 0)
            while (lock.load(cuda::memory_order_relaxed) != 0)
                __nanosleep(20);
        *result += total;
        lock.store(0, cuda::memory_order_release);
    }
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    CUDA_CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
}
