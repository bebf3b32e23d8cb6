/* Thrust only holds the factor; the kernel is the task's own. */
#include "cuda_check.h"
#include "vector_calculator.h"

#include <thrust/device_vector.h>

__global__ void scale_kernel(const float *factor, const float *a, float *out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        out[i] = *factor * a[i];
}

void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads) {
    thrust::device_vector<float> kept(1, factor);
    scale_kernel<<<blocks, threads>>>(thrust::raw_pointer_cast(kept.data()), a, out, n);
    CUDA_CHECK_LAUNCH();
}
