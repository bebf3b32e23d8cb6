/* out[i] = factor * a[i], by a grid-stride loop.
 *
 * The whole grid moves along the vector together. So any grid covers any n, and at each step a warp
 * touches consecutive elements.
 */
#include "cuda_check.h"
#include "vector_calculator.h"

__global__ void scale_kernel(float factor, const float *a, float *out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        out[i] = factor * a[i];
}

void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads) {
    scale_kernel<<<blocks, threads>>>(factor, a, out, n);
    CUDA_CHECK_LAUNCH();
}
