/* The scalar product, finished with an ordinary add under a lock.
 *
 * The atomics decide who holds the lock. The fences carry *result from one holder to the next:
 * without them the sum usually comes out right, and nothing promises that it will.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

enum { UNLOCKED, LOCKED };

/* Every holder releases it, so each launch finds it free. */
static __device__ int result_lock = UNLOCKED;

static __device__ void acquire(int *lock) {
    while (atomicCAS(lock, UNLOCKED, LOCKED) != UNLOCKED) {
    }
    __threadfence(); /* what follows sees the last holder's writes */
}

static __device__ void release(int *lock) {
    __threadfence(); /* our writes are visible before the lock is seen to be free */
    atomicExch(lock, UNLOCKED);
}

__global__ void mutex_kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[];
    size_t stride = (size_t)gridDim.x * blockDim.x;
    double mine = 0.0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        mine += v[i] * w[i];

    double total = block_sum(mine, scratch);
    if (threadIdx.x == 0) {
        acquire(&result_lock);
        *result += total;
        release(&result_lock);
    }
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    CUDA_CHECK(cudaMemset(result, 0, sizeof *result));
    mutex_kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
}
