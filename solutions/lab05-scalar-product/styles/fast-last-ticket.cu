/* As the hints have it: the block that takes the last ticket adds up the others' totals. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

enum { BLOCKS = 24, THREADS = 128 };

__device__ double totals[BLOCKS];
__device__ unsigned tickets;

__global__ void kernel(const double *v, const double *w, size_t n, size_t pairs, double *result) {
    __shared__ double scratch[THREADS];
    size_t first = blockIdx.x * THREADS + threadIdx.x, stride = (size_t)BLOCKS * THREADS;
    double mine = 0;
    for (size_t i = first; i < pairs; i += stride) {
        double2 x = ((const double2 *)v)[i], y = ((const double2 *)w)[i];
        mine += x.x * y.x + x.y * y.y;
    }
    for (size_t i = 2 * pairs + first; i < n; i += stride)
        mine += v[i] * w[i];
    double total = block_sum(mine, scratch);
    if (threadIdx.x != 0)
        return;
    totals[blockIdx.x] = total;
    __threadfence();
    if (atomicInc(&tickets, BLOCKS - 1) != BLOCKS - 1)
        return;
    __threadfence();
    *result = 0;
    for (int block = 0; block < BLOCKS; block++)
        *result += totals[block];
}

void dot_fast(const double *v, const double *w, size_t n, double *result) {
    bool is_aligned = ((size_t)v | (size_t)w) % 16 == 0;
    kernel<<<BLOCKS, THREADS>>>(v, w, n, is_aligned ? n / 2 : 0, result);
    CUDA_CHECK_LAUNCH();
}
