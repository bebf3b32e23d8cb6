/* Puzzle 8: make each number positive. The kernel is given, but the arrays are in host memory,
 * where it cannot reach them. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void absolute_kernel(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = fabsf(in[i]);
}

void puzzle_host(const float *in, float *out, int n) {
    size_t bytes = n * sizeof(float);
    float *on_device; /* each thread reads its element before it writes it, so one array will do */
    CUDA_CHECK(cudaMalloc(&on_device, bytes));
    CUDA_CHECK(cudaMemcpy(on_device, in, bytes, cudaMemcpyHostToDevice));
    absolute_kernel<<<(n + 255) / 256, 256>>>(on_device, on_device, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(out, on_device, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
}
