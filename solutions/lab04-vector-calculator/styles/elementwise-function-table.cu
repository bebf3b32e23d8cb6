/* A table of device functions, and a grid sized by the occupancy calculator. */
#include "cuda_check.h"
#include "vector_calculator.h"

typedef float Operation(float x, float y);

__device__ float add(float x, float y) {
    return x + y;
}

__device__ float subtract(float x, float y) {
    return x - y;
}

__device__ float multiply(float x, float y) {
    return __fmul_rn(x, y);
}

__device__ float divide(float x, float y) {
    return __fdiv_rn(x, y);
}

__device__ Operation *operations[] = {add, subtract, multiply, divide};

__global__ void kernel(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        out[i] = operations[op](a[i], b[i]);
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    int blocks = 0, threads = 0;
    CUDA_CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel));
    kernel<<<blocks, threads>>>(op, a, b, out, n);
    CUDA_CHECK_LAUNCH();
}
