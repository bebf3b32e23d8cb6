/* Nothing of the workbook's: the array as 2n floats, the value in constant memory, and a check
 * that throws. */
#include <cstddef>
#include <stdexcept>

struct Complex {
    float re, im;
};

__constant__ float addend;

__global__ void kernel(float *parts, size_t count) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        parts[i] += addend;
}

static void check(cudaError_t status) {
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

extern "C" void complex_add_scalar(Complex *values, size_t n, float value) {
    float *parts = nullptr;
    check(cudaMalloc(&parts, n * sizeof *values));
    check(cudaMemcpyToSymbol(addend, &value, sizeof value));
    check(cudaMemcpy(parts, values, n * sizeof *values, cudaMemcpyHostToDevice));
    kernel<<<8, 96>>>(parts, 2 * n);
    check(cudaMemcpy(values, parts, n * sizeof *values, cudaMemcpyDeviceToHost));
    check(cudaFree(parts));
}
