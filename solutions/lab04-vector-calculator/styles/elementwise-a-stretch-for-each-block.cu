/* A fixed grid, in which each block walks a stretch of its own, from the last block backwards. */
#include "cuda_check.h"
#include "vector_calculator.h"

enum { BLOCKS = 240, THREADS = 128 };

__global__ void apply_kernel(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    size_t stretch = (n + (size_t)BLOCKS * THREADS - 1) / ((size_t)BLOCKS * THREADS) * THREADS;
    size_t first = (BLOCKS - 1 - blockIdx.x) * stretch;
    for (size_t i = first + threadIdx.x; i < first + stretch && i < n; i += THREADS)
        out[i] = op == VECTOR_ADD   ? a[i] + b[i]
                 : op == VECTOR_SUB ? a[i] - b[i]
                 : op == VECTOR_MUL ? a[i] * b[i]
                                    : a[i] / b[i];
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    apply_kernel<<<BLOCKS, THREADS>>>(op, a, b, out, n);
    CUDA_CHECK_LAUNCH();
}
