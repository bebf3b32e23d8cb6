/* The scalar product with no arrays: each thread computes its own terms.
 *
 * A term costs 400 Newton steps and no loads, so arithmetic sets the speed, not memory.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

__global__ void generated_kernel(size_t n, double *result) {
    extern __shared__ double scratch[];
    size_t stride = (size_t)gridDim.x * blockDim.x;
    double mine = 0.0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        mine += series_v(i) * series_w(i);

    double total = block_sum(mine, scratch);
    if (threadIdx.x == 0)
        atomicAdd(result, total);
}

void dot_generated(size_t n, double *result, int blocks, int threads) {
    CUDA_CHECK(cudaMemset(result, 0, sizeof *result));
    generated_kernel<<<blocks, threads, threads * sizeof(double)>>>(n, result);
    CUDA_CHECK_LAUNCH();
}
