/* The grid-stride loop as a C++ range, in place after a copy on the device. */
#include "cuda_check.h"
#include "vector_calculator.h"

struct GridStride {
    size_t at, end_at;

    __device__ GridStride begin() const {
        return *this;
    }
    __device__ size_t end() const {
        return end_at;
    }
    __device__ bool operator!=(size_t limit) const {
        return at < limit;
    }
    __device__ void operator++() {
        at += (size_t)gridDim.x * blockDim.x;
    }
    __device__ size_t operator*() const {
        return at;
    }
};

__global__ void kernel(float factor, float *values, size_t n) {
    for (size_t i : GridStride{(size_t)blockIdx.x * blockDim.x + threadIdx.x, n})
        values[i] *= factor;
}

void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads) {
    if (a != out)
        CUDA_CHECK(cudaMemcpy(out, a, n * sizeof *a, cudaMemcpyDeviceToDevice));
    kernel<<<blocks, threads>>>(factor, out, n);
}
