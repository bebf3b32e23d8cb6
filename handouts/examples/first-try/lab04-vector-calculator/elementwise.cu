/* A first try at lab 04's first task, to show what the grader says. It is wrong in several ways. */
#include "cuda_check.h"
#include "vector_calculator.h"

__global__ void apply_kernel(const float *a, const float *b, float *out) {
    out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

void vector_apply(VectorOp, const float *a, const float *b, float *out, size_t) {
    apply_kernel<<<1, 32>>>(a, b, out);
    CUDA_CHECK_LAUNCH();
}
