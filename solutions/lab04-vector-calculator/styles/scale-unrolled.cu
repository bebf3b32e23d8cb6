/* A grid-stride loop that loads four elements before it stores any, launched without <<< >>>. */
#include "cuda_check.h"
#include "vector_calculator.h"

enum { UNROLL = 4 };

__global__ void kernel(float factor, const float *a, float *out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += UNROLL * stride) {
        float held[UNROLL]; /* unset past the end, where it is never stored */
        for (int j = 0; j < UNROLL; j++)
            if (i + j * stride < n)
                held[j] = a[i + j * stride];
        for (int j = 0; j < UNROLL; j++)
            if (i + j * stride < n)
                out[i + j * stride] = held[j] * factor;
    }
}

void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads) {
    void *arguments[] = {&factor, &a, &out, &n};
    if (n > 0)
        CUDA_CHECK(cudaLaunchKernel((void *)kernel, blocks, threads, arguments, 0, 0));
}
