#include "legacy.h"

#include "cuda_check.h"

__global__ void total_kernel(const float *in, size_t n, float *total) {
    size_t place = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (place < n)
        atomicAdd(total, in[place]);
}

float legacy_total(const float *in, size_t n) {
    float total = 0, *on_device = NULL;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof total));
    CUDA_CHECK(cudaMemset(on_device, 0, sizeof total));
    total_kernel<<<n / 256 + 1, 256>>>(in, n, on_device);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&total, on_device, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    return total;
}
